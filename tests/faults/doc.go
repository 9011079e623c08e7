// Package faults proves that statements happen whole or not at all. It runs each kind of statement that
// writes, fails every one of its file-system and catalog operations in turn, and compares all files and
// the catalog with how they are before and after a clean run.
package faults
