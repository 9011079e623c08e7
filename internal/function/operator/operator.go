// Package operator holds the arithmetic, bitwise, comparison and logical operators.
package operator

import "hivelite/internal/function"

// Family declares the operators. The planner builds those that have no binder.
func Family() function.Family {
	declare := function.DeclareScalar
	return function.Family{Title: "Operators", Functions: []function.Declaration{
		declare("+", "a + b", "Adds numbers, days to a date, or an interval to a date, timestamp or interval. Integers wrap around.",
			"date '2024-01-31' + interval '1' month", "2024-02-29", 1, 2, add.bindSigned),
		declare("-", "a - b", "Subtracts numbers, intervals, dates or timestamps. With one argument, negates it.",
			"1.5 - 2", "-0.5", 1, 2, subtract.bindSigned),
		declare("*", "a * b", "Multiplies numbers. Integers wrap around.", "1.5 * 1.5", "2.25", 2, 2, multiply.bind),
		declare("/", "a / b", "Divides, giving a decimal for decimals and otherwise a double. NULL if b is 0.",
			"7 / 2", "3.5", 2, 2, divide.bind),
		declare("% mod", "a % b", "The remainder of a / b, with the sign of a. NULL if b is 0.", "-7 % 2", "-1", 2, 2, remainder.bind),
		declare("pmod", "pmod(a, b)", "The remainder of a / b, with the sign of b. NULL if b is 0.",
			"pmod(-7, 3)", "2", 2, 2, modulo.bind),
		declare("div", "a div b", "Divides integers, dropping the fraction. NULL if b is 0.", "7 div 2", "3", 2, 2, bindDiv),
		declare("positive", "positive(a)", "The number or interval a.", "positive(-3)", "-3", 1, 1, add.bindSigned),
		declare("negative", "negative(a)", "Negates a number or an interval.", "negative(-3)", "3", 1, 1, subtract.bindSigned),
		declare("&", "a & b", "The bits that are set in both integers.", "6 & 3", "2", 2, 2,
			bitwise(func(x, y int64) int64 { return x & y })),
		declare("|", "a | b", "The bits that are set in either integer.", "6 | 3", "7", 2, 2,
			bitwise(func(x, y int64) int64 { return x | y })),
		declare("^", "a ^ b", "The bits that are set in just one of two integers.", "6 ^ 3", "5", 2, 2,
			bitwise(func(x, y int64) int64 { return x ^ y })),
		declare("~", "~a", "Flips every bit of an integer.", "~6", "-7", 1, 1, bindComplement),

		declare("= ==", "a = b", "Whether a equals b.", "1 = '1.0'", "true", 2, 2, relation{}.bind),
		declare("<> !=", "a <> b", "Whether a differs from b.", "'a' <> 'A'", "true", 2, 2, relation{negated: true}.bind),
		declare("<", "a < b", "Whether a is less than b.", "'10' < '9'", "true", 2, 2, relation{less: true}.bind),
		declare(">", "a > b", "Whether a is greater than b.", "10 > '9'", "true", 2, 2, relation{less: true, swapped: true}.bind),
		declare("<=", "a <= b", "Whether a is at most b.", "2 <= 2.0", "true", 2, 2,
			relation{less: true, swapped: true, negated: true}.bind),
		declare(">=", "a >= b", "Whether a is at least b.", "1 >= 2", "false", 2, 2, relation{less: true, negated: true}.bind),
		declare("<=>", "a <=> b", "Whether a equals b or both are NULL. Never NULL itself.", "NULL <=> NULL", "true", 2, 2, bindNullSafe),
		declare("between", "a [NOT] BETWEEN low AND high", "Whether a is at least low and at most high.",
			"2 BETWEEN 1 AND 2", "true", 3, 4, nil),
		declare("in", "a [NOT] IN (b, ...)", "Whether a equals any of the values. NULL if it does not and one is NULL.",
			"2 IN (1, 2)", "true", 2, function.Variadic, nil),

		declare("and", "a AND b", "False if either is false, else NULL if either is NULL.", "true AND false", "false", 2, function.Variadic, nil),
		declare("or", "a OR b", "True if either is true, else NULL if either is NULL.", "true OR false", "true", 2, function.Variadic, nil),
		declare("not !", "NOT a", "The opposite of a boolean.", "NOT true", "false", 1, 1, bindNot),
		declare("isnull", "a IS NULL", "Whether a is NULL.", "1 / 0 IS NULL", "true", 1, 1, nullTest(true)),
		declare("isnotnull", "a IS NOT NULL", "Whether a is not NULL.", "'' IS NOT NULL", "true", 1, 1, nullTest(false)),
		declare("istrue", "a IS TRUE", "Whether a is true. Never NULL.", "istrue(NULL)", "false", 1, 1, truthTest(true, true)),
		declare("isfalse", "a IS FALSE", "Whether a is false. Never NULL.", "isfalse(1 > 2)", "true", 1, 1, truthTest(false, true)),
		declare("isnottrue", "a IS NOT TRUE", "Whether a is false or NULL.", "isnottrue(NULL)", "true", 1, 1, truthTest(true, false)),
		declare("isnotfalse", "a IS NOT FALSE", "Whether a is true or NULL.", "isnotfalse(false)", "false", 1, 1, truthTest(false, false)),
	}}
}

// Conditionals declares the forms that compute only some of their arguments. The planner builds them.
func Conditionals() function.Family {
	declare := function.DeclareScalar
	return function.Family{Title: "Conditionals", Functions: []function.Declaration{
		declare("case when", "CASE [a] WHEN b THEN c ... [ELSE d] END",
			"The c of the first b that is true, or that equals a; otherwise d or NULL.",
			"CASE 2 WHEN 1 THEN 'one' WHEN 2 THEN 'two' END", "two", 2, function.Variadic, nil),
		declare("if", "if(test, a, b)", "a if test is true, otherwise b.", "if(1 > 2, 'yes', 'no')", "no", 3, 3, nil),
		declare("coalesce", "coalesce(a, ...)", "The first argument that is not NULL.", "coalesce(NULL, 2, 3)", "2", 1, function.Variadic, nil),
		declare("nvl", "nvl(a, b)", "a, or b if a is NULL.", "nvl(NULL, 'none')", "none", 2, 2, nil),
		declare("nullif", "nullif(a, b)", "NULL if a equals b, otherwise a.", "nullif(1, 1)", "NULL", 2, 2, nil),
		declare("grouping", "grouping(key, ...)", "One bit for each key, set where the row's grouping set leaves that key out.",
			"grouping(k) FROM (SELECT 1 AS k) t GROUP BY k GROUPING SETS (())", "1", 1, function.Variadic, nil),
	}}
}
