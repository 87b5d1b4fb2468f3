# A short run of libFuzzer on every call, with sanitizers and assertions.
# For a longer hunt, run build/ci/fuzz/fuzz by itself. Given the file of a find, and with
# GEOM2D_FUZZ_PRINT=1 in the environment, it prints the shapes and calls.
need clang libclang-rt-dev

# Tracing comparisons would take three quarters of the time, in the wide arithmetic's loops.
build_fuzzer() {
  clang -O1 -g -DGEOM2D_ASSERT -fsanitize=fuzzer,address,undefined,float-cast-overflow \
    -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp \
    -Isrc -o "$HERE/fuzz" spec/hosts/fuzz.c -lm
}

check "the fuzzer builds" build_fuzzer
check "no fault in 10,000 fuzzed inputs" "$HERE/fuzz" -seed=1 -runs=10000 -max_len=256 -len_control=0 \
  -timeout=60 -artifact_prefix="$HERE/"
