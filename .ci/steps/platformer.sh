# The LÖVE platformer, played to its flag from recorded input, with no screen.
need love luajit libluajit-5.1-dev xvfb xauth libgl1-mesa-dri
module_for luajit

replay() {
  ALSOFT_DRIVERS=null with_module "$PWD/build/luajit" timeout 120 xvfb-run -a \
    love examples/platformer --replay examples/platformer/run.txt --screenshot "$HERE/last.png" |
    diff - <(echo "2990 frames, 19 coins, 1 deaths")
  [[ -s $HERE/last.png ]]
}

check "the recorded run reaches the flag" replay
