# The LÖVE tower defence, played for its whole minute from recorded orders, with no screen.
need love luajit libluajit-5.1-dev xvfb xauth libgl1-mesa-dri
module_for luajit

replay() {
  ALSOFT_DRIVERS=null with_module "$PWD/build/luajit" timeout 120 xvfb-run -a \
    love examples/defence --replay "$1" --screenshot "$HERE/last.png"
}

holds() {
  replay examples/defence/run.txt | grep '^3600 frames'
  [[ -s $HERE/last.png ]]
}

check "the recorded orders hold the keep" holds
check "with no orders it falls" fails_with 'did not hold the keep' replay /dev/null
