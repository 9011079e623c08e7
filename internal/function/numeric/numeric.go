// Package numeric holds the mathematical functions, and those that spell numbers in other ways.
package numeric

import (
	"math"

	"hivelite/internal/decimal"
	"hivelite/internal/function"
	"hivelite/internal/javamath"
)

// Family declares the mathematical functions.
func Family() function.Family {
	scalar := function.DeclareScalar
	return function.Family{Title: "Mathematics", Functions: []function.Declaration{
		scalar("round", "round(x[, places])", "Rounds to a constant number of places, which may be negative. A half goes away from zero.",
			"round(2.345, 2)", "2.35", 1, 2, bindRound(decimal.HalfUp)),
		scalar("bround", "bround(x[, places])", "Like round, but a half goes to the even digit.",
			"bround(2.345, 2)", "2.34", 1, 2, bindRound(decimal.HalfEven)),
		scalar("floor", "floor(x)", "The greatest whole number that is at most x.", "floor(-2.5)", "-3", 1, 1,
			bindWhole(decimal.Floor, math.Floor)),
		scalar("ceil ceiling", "ceil(x)", "The least whole number that is at least x.", "ceil(-2.5)", "-2", 1, 1,
			bindWhole(decimal.Ceiling, math.Ceil)),
		scalar("abs", "abs(x)", "x without its sign.", "abs(-2.5)", "2.5", 1, 1, bindAbs),
		scalar("sign", "sign(x)", "-1, 0 or 1: an int for a decimal, else a double.", "sign(-7)", "-1.0", 1, 1, bindSign),
		scalar("greatest", "greatest(a, b, ...)", "The greatest argument, or NULL if any is NULL.",
			"greatest(3, 10, 7)", "10", 2, function.Variadic, bindExtreme(1)),
		scalar("least", "least(a, b, ...)", "The least argument, or NULL if any is NULL.",
			"least('b', 'a')", "a", 2, function.Variadic, bindExtreme(-1)),
		scalar("width_bucket", "width_bucket(x, low, high, n)",
			"Which of n equal parts of a range x is in, from 1; 0 before the range and n+1 after it.",
			"width_bucket(35, 0, 100, 10)", "4", 4, 4, bindWidthBucket),
		scalar("factorial", "factorial(n)", "The product of 1 to n. NULL unless n is from 0 to 20.", "factorial(5)", "120", 1, 1, bindFactorial),
		scalar("rand", "rand([seed])", "A random double from 0 up to 1. A seed gives the sequence of Java's Random.",
			"rand(1)", "0.7308781907032909", 0, 1, bindRand),
		scalar("assert_true", "assert_true(test)", "Fails the statement unless test is true. Gives NULL.",
			"assert_true(1 < 2)", "NULL", 1, 1, bindAssert),

		scalar("pi", "pi()", "The number π.", "pi()", "3.141592653589793", 0, 0, constant(math.Pi)),
		scalar("e", "e()", "The base of natural logarithms.", "e()", "2.718281828459045", 0, 0, constant(math.E)),
		scalar("sqrt", "sqrt(x)", "The square root. NULL if x is negative.", "sqrt(2)", "1.4142135623730951", 1, 1, partial(squareRoot)),
		scalar("cbrt", "cbrt(x)", "The cube root.", "cbrt(27)", "3.0", 1, 1, total(math.Cbrt)),
		scalar("power pow", "power(x, y)", "x to the power y.", "power(2, 10)", "1024.0", 2, 2, bindPower),
		scalar("exp", "exp(x)", "e to the power x.", "exp(2)", "7.38905609893065", 1, 1, bindExp),
		scalar("ln", "ln(x)", "The natural logarithm. NULL unless x is positive.", "ln(10)", "2.302585092994046", 1, 1,
			logarithm((*javamath.Powers).Log)),
		scalar("log", "log([base, ]x)", "The logarithm to a base above 1, by default e.", "log(2, 8)", "3.0", 1, 2, bindLog),
		scalar("log2", "log2(x)", "The logarithm to base 2.", "log2(8)", "3.0", 1, 1, logarithm(log2)),
		scalar("log10", "log10(x)", "The logarithm to base 10.", "log10(1000)", "3.0", 1, 1, logarithm((*javamath.Powers).Log10)),
		scalar("sin", "sin(x)", "The sine of x radians.", "sin(1)", "0.8414709848078965", 1, 1, circular((*javamath.Angles).Sin)),
		scalar("cos", "cos(x)", "The cosine of x radians.", "cos(1)", "0.5403023058681398", 1, 1, circular((*javamath.Angles).Cos)),
		scalar("tan", "tan(x)", "The tangent of x radians.", "tan(1)", "1.5574077246549023", 1, 1, circular((*javamath.Angles).Tan)),
		scalar("asin", "asin(x)", "The arc sine, in radians.", "asin(1)", "1.5707963267948966", 1, 1, circular((*javamath.Angles).Asin)),
		scalar("acos", "acos(x)", "The arc cosine, in radians.", "acos(-1)", "3.141592653589793", 1, 1, circular((*javamath.Angles).Acos)),
		scalar("atan", "atan(x)", "The arc tangent, in radians.", "atan(1)", "0.7853981633974483", 1, 1, circular((*javamath.Angles).Atan)),
		scalar("sinh", "sinh(x)", "The hyperbolic sine.", "sinh(0)", "0.0", 1, 1, total(math.Sinh)),
		scalar("cosh", "cosh(x)", "The hyperbolic cosine.", "cosh(0)", "1.0", 1, 1, total(math.Cosh)),
		scalar("tanh", "tanh(x)", "The hyperbolic tangent.", "tanh(100)", "1.0", 1, 1, total(math.Tanh)),
		scalar("degrees", "degrees(x)", "x radians in degrees.", "degrees(pi())", "180.0", 1, 1,
			total(func(x float64) float64 { return x * 180 / math.Pi })),
		scalar("radians", "radians(x)", "x degrees in radians.", "radians(90)", "1.5707963267948966", 1, 1,
			total(func(x float64) float64 { return x / 180 * math.Pi })),

		scalar("shiftleft", "shiftleft(n, bits)", "Shifts an int or a bigint left.", "shiftleft(3, 2)", "12", 2, 2,
			shift(func(x int64, by uint, _ int) int64 { return x << by })),
		scalar("shiftright", "shiftright(n, bits)", "Shifts right, keeping the sign.", "shiftright(-8, 1)", "-4", 2, 2,
			shift(func(x int64, by uint, _ int) int64 { return x >> by })),
		scalar("shiftrightunsigned", "shiftrightunsigned(n, bits)", "Shifts right, filling with zeros.",
			"shiftrightunsigned(-8, 28)", "15", 2, 2, shift(shiftUnsigned)),
		scalar("bin", "bin(n)", "The binary digits of a bigint.", "bin(13)", "1101", 1, 1, bindBin),
		scalar("hex", "hex(x)", "The hexadecimal digits of an integer, or of the bytes of a string.", "hex(255)", "FF", 1, 1, bindHex),
		scalar("unhex", "unhex(text)", "The bytes that hexadecimal digits spell, or NULL.", "unhex('4869')", "Hi", 1, 1, bindUnhex),
		scalar("conv", "conv(text, from, to)", "Respells a 64-bit number from one base in another, with a sign if to is negative.",
			"conv('ff', 16, 2)", "11111111", 3, 3, bindConv),
		scalar("format_number", "format_number(x, places | pattern)",
			"Writes x with commas and so many places, or by a pattern of Java's DecimalFormat. A half goes to the even digit.",
			"format_number(1234567.891, 2)", "1,234,567.89", 2, 2, bindFormat),
	}}
}
