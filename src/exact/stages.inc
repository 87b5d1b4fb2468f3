/* Compiles a file of polynomials once for each stage of the arithmetic:
 *
 *   #define FORMULAS "polynomials.inc"     a path from this folder
 *   #include "stages.inc"
 *
 * That file is written in these terms, and may call the formulas of any file before it:
 *
 *   Num, Pair, Crossing   the stage's types        F(name)     a name, prefixed with the stage's
 *   OF(x)                 a double as a Num        DIFF(a, b)  the difference of two doubles
 *   ADD, SUB, MUL         arithmetic on Nums       FORMULA     how to declare a function
 *
 * OF and DIFF need a `Pool *pool` in scope, which only the wide stage uses. */

#define ADD F(add)
#define MUL F(mul)
#define SUB(a, b) ADD(a, F(negated)(b))
#define Pair PASTE(Num, Pair)
#define Crossing PASTE(Num, Crossing)

#define Num Rough
#define F(name) JOIN(rough, name)
#define OF(x) rough_of(x)
#define DIFF(a, b) rough_difference(a, b)
#define FORMULA ALWAYS_INLINE
#include FORMULAS
#undef Num
#undef F
#undef OF
#undef DIFF
#undef FORMULA

#define Num Fine
#define F(name) JOIN(fine, name)
#define OF(x) fine_of(x)
#define DIFF(a, b) fine_difference(a, b)
#define FORMULA INLINE
#include FORMULAS
#undef Num
#undef F
#undef OF
#undef DIFF
#undef FORMULA

#define Num Wide
#define F(name) JOIN(wide, name)
#define OF(x) wide_of(pool, x)
#define DIFF(a, b) wide_difference(pool, a, b)
#define FORMULA OUT_OF_LINE
#include FORMULAS
#undef Num
#undef F
#undef OF
#undef DIFF
#undef FORMULA

#undef ADD
#undef MUL
#undef SUB
#undef Pair
#undef Crossing
#undef FORMULAS
