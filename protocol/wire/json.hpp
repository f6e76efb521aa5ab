#pragma once

// JSON output. Users' JSON files are read by base/json_file.

#include "protocol/model/fields.hpp"

#include <nlohmann/json.hpp>

namespace gestured {

/// Keys keep their order.
using Json = nlohmann::ordered_json;

/// On one line, with no line break, and safe on a terminal whatever bytes its strings hold.
std::string json_text(const Json& json);

/// Rounded, and with no point if it is then whole, so that a shell can compute with it.
Json json_number(double value, int decimals = 6);

template <typename Record>
Json json_of_each(const std::vector<Record>& records);

/// The fields of a record that `for_each_member` lists.
template <typename Record>
Json json_of(const Record& record) {
    Json object;
    for_each_field(record, [&]<typename Value>(const char* name, const Value& value) {
        if constexpr (std::is_floating_point_v<Value>)
            object[name] = json_number(value);
        else if constexpr (std::same_as<Value, Thresholds>)
            for (const auto& [threshold, number] : value)
                object[name][threshold] = json_number(number);
        else if constexpr (std::same_as<Value, std::vector<Problem>>)
            object[name] = json_of_each(value);
        else
            object[name] = value;
    });
    return object;
}

template <typename Record>
Json json_of_each(const std::vector<Record>& records) {
    Json array = Json::array();
    for (const Record& record : records)
        array.push_back(json_of(record));
    return array;
}

/// Appends one object, with no line break. Events come by the million, so they bypass Json.
void append_json(std::string& out, const Event& event);

} // namespace gestured
