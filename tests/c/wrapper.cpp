// lrr.hpp, from C++.
#include <cerrno>
#include <lrr.hpp>
#include <ranges>
#include <vector>

#include "check.h"

using namespace std::literals;
using lines = std::vector<std::string>;

static_assert(std::ranges::input_range<lrr::reader>);
static_assert(std::movable<lrr::reader> && !std::copyable<lrr::reader>);

static lines rest(lrr::reader &reader) {
    return std::ranges::to<lines>(reader | std::views::transform([](std::string_view line) {
                                      return std::string(line);
                                  }));
}

static lrr::error error_of(auto action) {
    try {
        action();
    } catch (const lrr::error &error) {
        return error;
    }
    return {LRR_OK, "nothing was thrown"};
}

static void a_temporary_reader_serves_a_loop() {
    lines seen;
    for (std::string_view line : lrr::reader::open_memory("one\r\n\ntwo")) seen.emplace_back(line);
    CHECK((seen == lines{"one", "", "two"}));
}

static void a_break_leaves_the_position_exact() {
    auto reader = lrr::reader::open_memory("one\ntwo\nthree\n");
    for (std::string_view line : reader)
        if (line == "one") break;
    CHECK(reader.tell() == 4);
    reader.mark(0);
    char bytes[2];
    CHECK(reader.read(bytes, 2) == 2 && std::string_view(bytes, 2) == "tw");
    reader.reset();

    auto moved = std::move(reader);
    CHECK((rest(moved) == lines{"two", "three"}) && !moved.next());
    moved.seek(8);
    lrr_record batch[4];
    CHECK(moved.next_batch(batch, 4) == 1 && lrr::view(batch[0]) == "three");
    CHECK(moved.stats().lines == 4 && moved.stats().seeks == 2);
}

static void options_chain() {
    auto reader = lrr::reader::open_memory(
        "a\0b\0c\0d"sv, lrr::options().delimiter("\0"sv).split(1, 3).set("buffer_size", "1"));
    CHECK(reader.begin().record().offset == 2);
    CHECK(rest(reader) == lines{"c"});
}

static void descriptors_and_callbacks_open() {
    FILE *file = tmpfile();
    CHECK(file && fputs("one\ntwo\n", file) >= 0 && fseek(file, 0, SEEK_SET) == 0);
    CHECK(lrr::view(lrr::reader::open_fd(fileno(file)).next().value()).size() == 3);

    lrr_callbacks callbacks{};
    callbacks.size = sizeof callbacks;
    callbacks.context = file;
    callbacks.read = [](void *context, std::uint8_t *buffer, std::size_t length) {
        return static_cast<std::int64_t>(fread(buffer, 1, length, static_cast<FILE *>(context)));
    };
    auto reader = lrr::reader::open_callbacks(callbacks);
    CHECK((rest(reader) == lines{"one", "two"}));
    fclose(file);
}

static void errors_are_exceptions() {
    auto missing = error_of([] { lrr::reader::open("no/such.log"); });
    CHECK(missing.status() == LRR_ERROR_NOT_FOUND && missing.code() == ENOENT);
    CHECK(std::string_view(missing.what()).contains("no/such.log"));
    CHECK(error_of([] { lrr::options().delimiter(""); }).status() == LRR_ERROR_INVALID_OPTION);
    CHECK(error_of([] { lrr::options().set("delimiter", "a\0b"s); }).status() ==
          LRR_ERROR_INVALID_ARGUMENT);

    auto reader =
        lrr::reader::open_memory("a\ntoo long\nb", lrr::options().set("max_line_length", "3"));
    CHECK(error_of([&] { rest(reader); }).status() == LRR_ERROR_LINE_TOO_LONG);
    CHECK(rest(reader) == lines{"b"});
}

int main() {
    a_temporary_reader_serves_a_loop();
    a_break_leaves_the_position_exact();
    options_chain();
    descriptors_and_callbacks_open();
    errors_are_exceptions();
}
