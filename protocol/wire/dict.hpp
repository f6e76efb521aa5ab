#pragma once

// Reading and writing D-Bus dictionaries, `a{sv}`, one key at a time.

#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/names.hpp"

#include <systemd/sd-bus.h>

#include <span>

namespace gestured {

/// Writes a container, whose contents `fill` appends.
template <typename Fill>
void write_container(sd_bus_message* message, char type, const char* contents, Fill fill) {
    check(sd_bus_message_open_container(message, type, contents), "cannot write a message");
    fill();
    check(sd_bus_message_close_container(message), "cannot write a message");
}

/// Writes the entries of an open `a{sv}`. Keys and strings are NUL-terminated.
class DictWriter {
public:
    explicit DictWriter(sd_bus_message* message) : message_(message) {}

    void operator()(const char* key, bool value) const;
    void operator()(const char* key, std::uint32_t value) const;
    void operator()(const char* key, std::uint64_t value) const;
    void operator()(const char* key, double value) const;
    void operator()(const char* key, std::string_view value) const;
    void operator()(const char* key, std::span<const ScreenPoint> points) const;
    void operator()(const char* key, std::span<const std::uint64_t> ids) const;
    void operator()(const char* key, TypeSet types) const;

protected:
    sd_bus_message* message() const { return message_; }

    /// An entry whose value is an array of type `signature`, with the elements that `fill` appends.
    template <typename Fill>
    void array(const char* key, const char* signature, Fill fill) const {
        entry(key, signature,
              [&] { write_container(message_, SD_BUS_TYPE_ARRAY, signature + 1, fill); });
    }

private:
    template <typename Fill>
    void entry(const char* key, const char* signature, Fill fill) const {
        write_container(message_, SD_BUS_TYPE_DICT_ENTRY, "sv", [&] {
            put(SD_BUS_TYPE_STRING, key);
            write_container(message_, SD_BUS_TYPE_VARIANT, signature, fill);
        });
    }

    void put(char type, const void* value) const;
    void basic(const char* key, const char* signature, const void* value) const;

    sd_bus_message* message_;
};

/// The value that a message is at. Reading it as what it is not throws InvalidInput, naming its
/// key. Languages differ in which number type and how many variants they use, so any will do.
class BusValue {
public:
    BusValue(sd_bus_message* message, std::string_view key);

    std::string_view key() const { return key_; }

    bool boolean();
    double number();
    std::uint64_t whole_number(std::uint64_t maximum = UINT32_MAX);
    std::string_view string();

    template <typename Enum>
    Enum named() {
        const std::string_view word = string();
        if (const auto value = from_name<Enum>(word))
            return *value;
        throw InvalidInput("{}: unknown value {}", printable(key_), quote(word));
    }

    /// Calls `visit(BusValue&)` for each element of an array, refusing more than `limit`.
    template <typename Visit>
    void each_element(std::size_t limit, Visit visit) {
        enter(SD_BUS_TYPE_ARRAY, "an array");
        for (std::size_t count = 0; more(count, limit); ++count) {
            BusValue element(message_, key_);
            visit(element);
            element.finish();
        }
    }

    /// The same for each value of a dictionary whose keys are strings.
    template <typename Visit>
    void each_entry(std::size_t limit, Visit visit) {
        each_element(limit, [&](BusValue& entry) {
            entry.enter(SD_BUS_TYPE_DICT_ENTRY, "a dictionary");
            BusValue value(message_, BusValue(message_, key_).string());
            visit(value);
            value.finish();
        });
    }

    /// Moves past the value, whether it was read or not.
    void finish();

private:
    template <typename T>
    T read();
    void enter(char type, const char* expected);
    bool more(std::size_t count, std::size_t limit) const;
    [[noreturn]] void refuse(const char* expected) const;

    sd_bus_message* message_;
    std::string_view key_;
    char type_ = 0;
    const char* contents_ = nullptr;
    int depth_ = 0;
    bool read_ = false;
};

} // namespace gestured
