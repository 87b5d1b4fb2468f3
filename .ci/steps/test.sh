# The README's two commands.
check "make setup test" make setup test
check "make setup demo" make setup demo
