// lrr for C++17 and later: RAII, exceptions and range-for over lrr.h, whose rules all apply.
// SPDX-License-Identifier: Apache-2.0
//
//     for (std::string_view line : lrr::reader::open("app.log"))
//         use(line);
//
// A line is valid until the reader next reads, seeks, resets or is destroyed. Copy it into a
// std::string to keep it.

#ifndef LRR_HPP
#define LRR_HPP

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "lrr.h"

namespace lrr {

// Thrown for every negative status. The reader stays usable, as lrr.h describes.
class error : public std::runtime_error {
public:
    error(lrr_status status, const std::string &message, std::int64_t code = 0)
        : std::runtime_error(message), status_(status), code_(code) {}

    // One of LRR_ERROR_*.
    lrr_status status() const noexcept { return status_; }
    // The errno or the callback's code, or 0: see lrr_last_error_code.
    std::int64_t code() const noexcept { return code_; }

private:
    lrr_status status_;
    std::int64_t code_;
};

namespace detail {

[[noreturn]] inline void fail(lrr_status status) {
    throw error(status, lrr_last_error(), lrr_last_error_code());
}

// True for LRR_OK and false for LRR_EOF.
inline bool check(lrr_status status) {
    if (status < 0) fail(status);
    return status == LRR_OK;
}

// C would stop at a NUL, and so open another file or set another value.
inline const char *c_string(const std::string &text) {
    if (text.find('\0') != std::string::npos)
        throw error(LRR_ERROR_INVALID_ARGUMENT, "a path, option name or value contains NUL");
    return text.c_str();
}

struct release {
    void operator()(lrr_options *handle) const noexcept { lrr_options_free(handle); }
    void operator()(lrr_reader *handle) const noexcept { lrr_close(handle); }
};

} // namespace detail

// The content of a record.
inline std::string_view view(const lrr_record &record) noexcept {
    return {reinterpret_cast<const char *>(record.data), record.len};
}

// Setters chain: lrr::options().split(0, 1 << 20).set("long_lines", "skip").
class options {
public:
    options &set(const std::string &name, const std::string &value) {
        detail::check(lrr_options_set(get(), detail::c_string(name), detail::c_string(value)));
        return *this;
    }

    options &split(std::uint64_t start, std::uint64_t length) {
        detail::check(lrr_options_set_split(get(), start, length));
        return *this;
    }

    options &delimiter(std::string_view bytes) {
        const auto *data = reinterpret_cast<const std::uint8_t *>(bytes.data());
        detail::check(lrr_options_set_delimiter(get(), data, bytes.size()));
        return *this;
    }

    lrr_options *get() noexcept { return handle_.get(); }
    const lrr_options *get() const noexcept { return handle_.get(); }

private:
    std::unique_ptr<lrr_options, detail::release> handle_{lrr_options_new()};
};

// Owns an lrr_reader, and is a single-pass range of its lines. A loop reads no line ahead, so
// after a break the position is just past the last line seen, and another loop goes on from there.
class reader {
public:
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = std::string_view;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = std::string_view;

        iterator() = default;

        std::string_view operator*() const noexcept { return view(record_); }
        // The current line with its offset and flags.
        const lrr_record &record() const noexcept { return record_; }

        iterator &operator++() {
            if (!detail::check(lrr_next(handle_, &record_))) handle_ = nullptr;
            return *this;
        }
        // Returns nothing, since advancing ends the life of the previous line.
        void operator++(int) { ++*this; }

        bool operator==(const iterator &other) const noexcept { return handle_ == other.handle_; }
        bool operator!=(const iterator &other) const noexcept { return handle_ != other.handle_; }

    private:
        friend class reader;
        explicit iterator(lrr_reader *handle) : handle_(handle) { ++*this; }

        lrr_reader *handle_ = nullptr; // null at the end
        lrr_record record_{};
    };

    static reader open(const std::filesystem::path &path, const options &settings = {}) {
        return reader(settings, lrr_open, detail::c_string(path.native()));
    }

    // The descriptor, memory or callback context must outlive the reader.
    static reader open_fd(int fd, const options &settings = {}) {
        return reader(settings, lrr_open_fd, fd);
    }
    static reader open_memory(std::string_view bytes, const options &settings = {}) {
        return reader(settings, lrr_open_memory, bytes.data(), bytes.size());
    }
    static reader open_callbacks(const lrr_callbacks &callbacks, const options &settings = {}) {
        return reader(settings, lrr_open_callbacks, &callbacks);
    }

    // Reads the first line that is left.
    iterator begin() { return iterator(get()); }
    iterator end() noexcept { return {}; }

    // The next record, or nothing at the end.
    std::optional<lrr_record> next() {
        lrr_record record;
        if (detail::check(lrr_next(get(), &record))) return record;
        return std::nullopt;
    }

    // The number of records stored in `out`: 0 only at the end.
    std::size_t next_batch(lrr_record *out, std::size_t capacity) {
        std::size_t count;
        detail::check(lrr_next_batch(get(), out, capacity, &count));
        return count;
    }

    // The number of bytes stored in `buffer`: 0 only at the end.
    std::size_t read(void *buffer, std::size_t capacity) {
        std::size_t count;
        detail::check(lrr_read(get(), buffer, capacity, &count));
        return count;
    }

    std::uint64_t tell() const {
        std::uint64_t offset;
        detail::check(lrr_tell(handle_.get(), &offset));
        return offset;
    }

    // What this reader has done so far. Lines stay valid.
    lrr_counters stats() const {
        lrr_counters counters{};
        counters.size = sizeof counters;
        detail::check(lrr_stats(handle_.get(), &counters));
        return counters;
    }

    void seek(std::uint64_t offset) { detail::check(lrr_seek(get(), offset)); }
    void mark(std::size_t read_limit) { detail::check(lrr_mark(get(), read_limit)); }
    void reset() { detail::check(lrr_reset(get())); }

    lrr_reader *get() noexcept { return handle_.get(); }

private:
    template <class Open, class... Source>
    reader(const options &settings, Open open_source, Source... source) {
        lrr_reader *handle;
        detail::check(open_source(source..., settings.get(), &handle));
        handle_.reset(handle);
    }

    std::unique_ptr<lrr_reader, detail::release> handle_;
};

} // namespace lrr

#endif // LRR_HPP
