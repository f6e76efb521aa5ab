#include "protocol/wire/dict.hpp"

namespace gestured {
namespace {

int reading(int result) {
    return check(result, "cannot read a message");
}

} // namespace

void DictWriter::put(char type, const void* value) const {
    check(sd_bus_message_append_basic(message_, type, value), "cannot write a message");
}

void DictWriter::basic(const char* key, const char* signature, const void* value) const {
    entry(key, signature, [&] { put(signature[0], value); });
}

void DictWriter::operator()(const char* key, bool value) const {
    const int wide = value;
    basic(key, "b", &wide);
}

void DictWriter::operator()(const char* key, std::uint32_t value) const {
    basic(key, "u", &value);
}

void DictWriter::operator()(const char* key, std::uint64_t value) const {
    basic(key, "t", &value);
}

void DictWriter::operator()(const char* key, double value) const {
    basic(key, "d", &value);
}

void DictWriter::operator()(const char* key, std::string_view value) const {
    basic(key, "s", value.data());
}

void DictWriter::operator()(const char* key, std::span<const ScreenPoint> points) const {
    array(key, "a(dd)", [&] {
        for (const ScreenPoint& point : points)
            write_container(message_, SD_BUS_TYPE_STRUCT, "dd", [&] {
                put(SD_BUS_TYPE_DOUBLE, &point.x);
                put(SD_BUS_TYPE_DOUBLE, &point.y);
            });
    });
}

void DictWriter::operator()(const char* key, std::span<const std::uint64_t> ids) const {
    entry(key, "at", [&] {
        check(sd_bus_message_append_array(message_, 't', ids.data(), ids.size_bytes()),
              "cannot write a message");
    });
}

void DictWriter::operator()(const char* key, TypeSet types) const {
    array(key, "as", [&] {
        for (const std::string_view name : names<Type>)
            if (types.contains(*from_name<Type>(name)))
                put(SD_BUS_TYPE_STRING, name.data());
    });
}

BusValue::BusValue(sd_bus_message* message, std::string_view key) : message_(message), key_(key) {
    while (reading(sd_bus_message_peek_type(message_, &type_, &contents_)) > 0 &&
           type_ == SD_BUS_TYPE_VARIANT) {
        reading(sd_bus_message_enter_container(message_, type_, contents_));
        ++depth_;
    }
}

template <typename T>
T BusValue::read() {
    T value{};
    reading(sd_bus_message_read_basic(message_, type_, static_cast<void*>(&value)));
    read_ = true;
    return value;
}

bool BusValue::boolean() {
    if (type_ != SD_BUS_TYPE_BOOLEAN)
        refuse("a boolean");
    return read<int>() != 0;
}

double BusValue::number() {
    switch (type_) {
    case SD_BUS_TYPE_BYTE: return read<std::uint8_t>();
    case SD_BUS_TYPE_INT16: return read<std::int16_t>();
    case SD_BUS_TYPE_UINT16: return read<std::uint16_t>();
    case SD_BUS_TYPE_INT32: return read<std::int32_t>();
    case SD_BUS_TYPE_UINT32: return read<std::uint32_t>();
    case SD_BUS_TYPE_INT64: return static_cast<double>(read<std::int64_t>());
    case SD_BUS_TYPE_UINT64: return static_cast<double>(read<std::uint64_t>());
    case SD_BUS_TYPE_DOUBLE: return read<double>();
    default: refuse("a number");
    }
}

std::uint64_t BusValue::whole_number(std::uint64_t maximum) {
    const double value = number();
    if (value < 0 || value > static_cast<double>(maximum) || value != std::floor(value))
        throw InvalidInput("{} is {}, but must be a whole number from 0 to {}", printable(key_),
                           value, maximum);
    return static_cast<std::uint64_t>(value);
}

std::string_view BusValue::string() {
    if (type_ != SD_BUS_TYPE_STRING)
        refuse("a string");
    return read<const char*>();
}

void BusValue::enter(char type, const char* expected) {
    if (type_ != type)
        refuse(expected);
    reading(sd_bus_message_enter_container(message_, type_, contents_));
    ++depth_;
    read_ = true;
}

bool BusValue::more(std::size_t count, std::size_t limit) const {
    if (reading(sd_bus_message_at_end(message_, false)) > 0)
        return false;
    if (count == limit)
        throw InvalidInput("{}: there may be at most {}", quote(key_), limit);
    return true;
}

void BusValue::finish() {
    if (!read_)
        reading(sd_bus_message_skip(message_, nullptr));
    for (; depth_ > 0; --depth_)
        reading(sd_bus_message_exit_container(message_));
}

void BusValue::refuse(const char* expected) const {
    throw InvalidInput("{} must be {}, not D-Bus type '{}'", quote(key_), expected,
                       type_ != 0 ? type_ : ' ');
}

} // namespace gestured
