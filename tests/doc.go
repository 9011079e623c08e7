// Package tests runs the hivelite binary as a user would: on the SQL scripts under sql/, on the
// examples, and on the commands in the manual.
//
// A script test is sql/AREA/NAME.hql. It runs in sql/, so that it finds data/x.csv, on an empty home,
// with -S, in UTC, and goes on after errors.
//
//	NAME.out   what it must print
//	NAME.err   line N must occur in the Nth line that begins with FAILED; no other statement may fail
//	NAME.warn  if there is one, the same for the lines that begin with WARNING
//
// Each script is run again under settings that must not change an answer. The comments at its top
// may say:
//
//	-- zone: America/Los_Angeles
//	-- skip: unoptimized spilling
//
// where skip names the variants that its output depends on, as a plan depends on the optimizer. The variant
// zero-thresholds may print the rows in another order, and fractions with other last digits.
//
// $HIVELITE_BIN names a binary to test in place of a fresh build. With -short, the variants are left out.
package tests
