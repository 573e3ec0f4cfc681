// Prints each line of a file.
#include <iostream>
#include <lrr.hpp>

int main(int argc, char **argv) try {
    for (std::string_view line : lrr::reader::open(argc > 1 ? argv[1] : "/dev/stdin"))
        std::cout << line << '\n';
} catch (const lrr::error &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
