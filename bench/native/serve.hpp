// How a timer talks to bench/support/peers.lua. Standard input holds the scene: each list as its
// length, then its numbers. After that, each library's name on standard input asks for one
// measurement, which is answered with a line "nanoseconds count". So the caller can take turns.
#pragma once

#include <ctime>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <vector>

template <class Shape> std::vector<Shape> read_list() {
  size_t length = 0;
  std::cin >> length;
  std::vector<Shape> list(length);
  for (Shape &shape : list) std::cin >> shape;
  return list;
}

// Answers requests until the input ends. A job does `units` of work and returns what it counted.
inline void serve(size_t units, const std::map<std::string, std::function<long()>> &jobs) {
  for (std::string name; std::cin >> name;) {
    const auto &job = jobs.at(name);
    long count = 0;
    double work = 0, seconds = 0;
    for (std::clock_t start = std::clock(); seconds < 0.02; work += static_cast<double>(units)) {
      count = job();
      seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    std::cout << 1e9 * seconds / work << ' ' << count << '\n' << std::flush;
  }
}
