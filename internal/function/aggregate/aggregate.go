// Package aggregate holds the functions that give one value for a group of rows.
//
// Workers share the pieces of the input in no fixed way, yet results must repeat. So a function whose
// result depends on the order of its rows goes by their kernel.Position, not by when it met them.
package aggregate

import (
	"strings"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
)

type binder = func(function.Call) (kernel.Aggregate, error)

const exampleTable = " FROM (SELECT stack(4, 1, 2, 2, 3, 2, 7, 7, 8) AS (x, y)) t"

// declare takes names apart at spaces.
func declare(names, usage, help, example, result string, minArgs, maxArgs int, bind binder) function.Declaration {
	return function.Declaration{
		Names: strings.Fields(names), Usage: usage, Help: help, Example: example + exampleTable, Result: result,
		MinArgs: minArgs, MaxArgs: maxArgs, Aggregate: bind,
	}
}

// Family declares the aggregates. All of them pass over rows in which an argument is NULL.
func Family() function.Family {
	return function.Family{Title: "Aggregates", Functions: []function.Declaration{
		declare("count", "count(* | x, ...)", "The number of rows, or of those in which no argument is NULL.",
			"count(DISTINCT x)", "3", 0, function.Variadic, bindCount),
		declare("sum", "sum(x)", "The sum: a bigint for integers, a decimal of 10 more digits for decimals, else a double.",
			"sum(x)", "12", 1, 1, bindSum),
		declare("avg", "avg(x)", "The mean: a decimal of 4 more places for decimals, else a double.", "avg(x)", "3.0", 1, 1, bindAvg),
		declare("min", "min(x)", "The least value.", "min(x)", "1", 1, 1, bindExtreme(-1)),
		declare("max", "max(x)", "The greatest value.", "max(x)", "7", 1, 1, bindExtreme(1)),
		declare("any_value", "any_value(x)", "One of the values: the least, so that it repeats.", "any_value(x)", "1", 1, 1, bindExtreme(-1)),
		declare("bool_and every", "bool_and(test)", "Whether every value is true.", "bool_and(x > 1)", "false", 1, 1, onBooleans(bindExtreme(-1))),
		declare("bool_or", "bool_or(test)", "Whether any value is true.", "bool_or(x > 1)", "true", 1, 1, onBooleans(bindExtreme(1))),

		declare("collect_list", "collect_list(x)", "An array of the values, in the order of the input.",
			"collect_list(x)", "[1,2,2,7]", 1, 1, bindCollect(false)),
		declare("collect_set", "collect_set(x)", "An array of the distinct values, in the order in which they first occur.",
			"collect_set(x)", "[1,2,7]", 1, 1, bindCollect(true)),
		declare("percentile", "percentile(n, p)", "The value that a fraction p of integers lie below, interpolated. p may be an array.",
			"percentile(x, array(0.5, 0.75))", "[2.0,3.25]", 2, 2, bindPercentile),
		declare("percentile_cont", "percentile_cont(x, p)", "Like percentile, for any numbers.",
			"percentile_cont(y, 0.5)", "5.0", 2, 2, bindExactQuantiles(interpolated)),
		declare("percentile_disc", "percentile_disc(x, p)", "The least value that a fraction p of the numbers do not exceed.",
			"percentile_disc(y, 0.5)", "3.0", 2, 2, bindExactQuantiles(discrete)),
		declare("percentile_approx", "percentile_approx(x, p[, bins])",
			"Estimates a percentile, or an array of them, from a histogram of 10,000 bins or as many as given.",
			"percentile_approx(y, 0.625)", "5.0", 2, 3, bindApproxQuantiles),
		declare("histogram_numeric", "histogram_numeric(x, bins)", "A histogram: an array of the centre x and height y of each bin.",
			"histogram_numeric(y, 2)", `[{"x":2.5,"y":2.0},{"x":7.5,"y":2.0}]`, 2, 2, bindHistogram),
		declare("ngrams", "ngrams(words, n, k[, precision])", "The k most frequent runs of n words in arrays of words, or of sentences.",
			"ngrams(array('to', 'be'), 2, 1)", `[{"ngram":["to","be"],"estfrequency":4.0}]`, 3, 4, bindNGrams),
		declare("context_ngrams", "context_ngrams(words, context, k[, precision])",
			"The k most frequent ways in which the words fill the NULLs of a constant array of words.",
			"context_ngrams(array('to', 'be'), array('to', NULL), 1)", `[{"ngram":["be"],"estfrequency":4.0}]`, 3, 4, bindContextNGrams),

		declare("variance var_pop", "variance(x)", "The variance of a population.", "variance(y)", "6.5", 1, 1, bindSpread(population)),
		declare("var_samp", "var_samp(x)", "The variance of a sample.", "var_samp(y)", "8.666666666666666", 1, 1, bindSpread(sample)),
		declare("stddev std stddev_pop", "stddev(x)", "The standard deviation of a population.",
			"stddev(y)", "2.5495097567963922", 1, 1, bindSpread(rootOf(population))),
		declare("stddev_samp", "stddev_samp(x)", "The standard deviation of a sample.",
			"stddev_samp(y)", "2.943920288775949", 1, 1, bindSpread(rootOf(sample))),
		declare("covar_pop", "covar_pop(x, y)", "The covariance of a population.", "covar_pop(x, y)", "4.5", 2, 2, bindCovariance(0)),
		declare("covar_samp", "covar_samp(x, y)", "The covariance of a sample.", "covar_samp(x, y)", "6.0", 2, 2, bindCovariance(1)),
		declare("corr", "corr(y, x)", "Pearson's coefficient of correlation.", "round(corr(y, x), 2)", "0.75", 2, 2, bindRegression(correlation)),
		declare("regr_slope", "regr_slope(y, x)", "The slope of the least-squares line.",
			"round(regr_slope(y, x), 2)", "0.82", 2, 2, bindRegression(slope)),
		declare("regr_intercept", "regr_intercept(y, x)", "The y of the least-squares line where x is 0.",
			"round(regr_intercept(y, x), 2)", "2.55", 2, 2, bindRegression(intercept)),
		declare("regr_r2", "regr_r2(y, x)", "The share of the variance of y that the least-squares line explains.",
			"round(regr_r2(y, x), 2)", "0.57", 2, 2, bindRegression(determination)),
		declare("regr_count", "regr_count(y, x)", "The number of pairs.", "regr_count(y, x)", "4", 2, 2, bindCount),
		declare("regr_avgx", "regr_avgx(y, x)", "The mean x of the pairs.", "regr_avgx(y, x)", "3.0", 2, 2, ofPairs(1, bindAvg)),
		declare("regr_avgy", "regr_avgy(y, x)", "The mean y of the pairs.", "regr_avgy(y, x)", "5.0", 2, 2, ofPairs(0, bindAvg)),
		declare("regr_sxx", "regr_sxx(y, x)", "The sum of the squares of x less its mean.",
			"regr_sxx(y, x)", "22.0", 2, 2, ofPairs(1, bindSpread(undivided))),
		declare("regr_syy", "regr_syy(y, x)", "The sum of the squares of y less its mean.",
			"regr_syy(y, x)", "26.0", 2, 2, ofPairs(0, bindSpread(undivided))),
		declare("regr_sxy", "regr_sxy(y, x)", "The sum of the products of x and y, each less its mean.",
			"regr_sxy(y, x)", "18.0", 2, 2, bindRegression(func(m moments) (float64, bool) { return m.xy, true })),
	}}
}
