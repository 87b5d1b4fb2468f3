/* Lends MinGW's C library to clang for the Visual C++ target, as CI does not have Microsoft's.
 * Its headers need __GNUC__, which that target does not define, and geom2d must not see. */
#pragma push_macro("_MSC_VER")
#undef _MSC_VER
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define __MINGW_IMPORT extern __declspec(dllimport)
#include <time.h>
#undef __GNUC__
#pragma pop_macro("_MSC_VER")
