// Package writes runs random sequences of writes and DDL, and after each step compares the rows, the
// partitions and the files with those of a model that shares no code with hivelite.
//
//	go test ./tests/writes                                         a few sequences
//	go test ./tests/writes -v -sequences 2000 -seed 1 -timeout 1h  many, and how each kind of step fared
//
// A difference is reported with its seed, and with a shell script that repeats it in the binary, from which
// all steps that are not needed have been dropped.
//
// A step changes the model, and then runs its statement with a verdict: it must succeed, must be refused, or
// may do either. After a refusal the model is put back, so nothing may have changed. A step that would
// leave a state whose rows the model cannot tell, such as a Parquet table over text files, is not run.
//
//	model, disk, reading, rewriting                   the model
//	values, formats, buckets                          what it knows of types, files and hashes
//	steps, and the files named step_                  the kinds of step
//	choices, queries                                  the random parts of statements
//	session                                           hivelite, and the script of what it was told
//	the files named compare_                          the comparisons
//	sequence, tally                                   running, shrinking and counting
package writes
