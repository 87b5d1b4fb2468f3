# The README's two commands.
check "make setup demo" make setup demo
check "make setup test" make setup test
