# The README's two commands, and the committed fingerprint.
check "make setup demo" make setup demo
check "make setup test" make setup test

as_committed() {
  with_module "$PWD/build/lua5.4" lua5.4 spec/hosts/fingerprint_digest.lua |
    diff spec/hosts/fingerprint.txt -
}

check "the answers are the committed ones; make fingerprint accepts new ones" as_committed
