package decimal

import "hivelite/internal/types"

// Pow10 returns 10 to the power n, for n up to 18.
func Pow10(n int) int64 { return int64(powers[n].Lo) }

// WidePow10 returns 10 to the power n, for n up to 38.
func WidePow10(n int) types.Wide { return powers[n] }

// wordDigits is the largest power of ten in a uint64.
const wordDigits = 19

var powers = [types.MaxPrecision + 1]types.Wide{
	{Lo: 1e0}, {Lo: 1e1}, {Lo: 1e2}, {Lo: 1e3}, {Lo: 1e4}, {Lo: 1e5}, {Lo: 1e6}, {Lo: 1e7}, {Lo: 1e8}, {Lo: 1e9},
	{Lo: 1e10}, {Lo: 1e11}, {Lo: 1e12}, {Lo: 1e13}, {Lo: 1e14}, {Lo: 1e15}, {Lo: 1e16}, {Lo: 1e17}, {Lo: 1e18}, {Lo: 1e19},
	{Hi: 0x5, Lo: 0x6bc75e2d63100000},
	{Hi: 0x36, Lo: 0x35c9adc5dea00000},
	{Hi: 0x21e, Lo: 0x19e0c9bab2400000},
	{Hi: 0x152d, Lo: 0x2c7e14af6800000},
	{Hi: 0xd3c2, Lo: 0x1bcecceda1000000},
	{Hi: 0x84595, Lo: 0x161401484a000000},
	{Hi: 0x52b7d2, Lo: 0xdcc80cd2e4000000},
	{Hi: 0x33b2e3c, Lo: 0x9fd0803ce8000000},
	{Hi: 0x204fce5e, Lo: 0x3e25026110000000},
	{Hi: 0x1431e0fae, Lo: 0x6d7217caa0000000},
	{Hi: 0xc9f2c9cd0, Lo: 0x4674edea40000000},
	{Hi: 0x7e37be2022, Lo: 0xc0914b2680000000},
	{Hi: 0x4ee2d6d415b, Lo: 0x85acef8100000000},
	{Hi: 0x314dc6448d93, Lo: 0x38c15b0a00000000},
	{Hi: 0x1ed09bead87c0, Lo: 0x378d8e6400000000},
	{Hi: 0x13426172c74d82, Lo: 0x2b878fe800000000},
	{Hi: 0xc097ce7bc90715, Lo: 0xb34b9f1000000000},
	{Hi: 0x785ee10d5da46d9, Lo: 0xf436a000000000},
	{Hi: 0x4b3b4ca85a86c47a, Lo: 0x98a224000000000},
}
