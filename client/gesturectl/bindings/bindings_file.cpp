#include "client/gesturectl/bindings/bindings_file.hpp"

#include "client/gesturectl/bindings/consume.hpp"
#include "client/gesturectl/bindings/shape_bindings.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/validation.hpp"

#include <algorithm>
#include <filesystem>

namespace gestured::ctl {
namespace {

template <typename Value>
void read_if_given(const JsonValue& object, std::string_view key, std::optional<Value>& target) {
    if (const auto value = object.find(key)) {
        if constexpr (std::is_enum_v<Value>)
            target = static_cast<Value>(value->choice(names<Value>));
        else
            target = std::is_integral_v<Value> ? value->whole_number() : value->number();
    }
}

constexpr std::size_t max_bindings = 1000;
constexpr double shortest_repeat_mm = 1;
constexpr double longest_repeat_mm = 1000;

std::vector<Zone> read_zones(const JsonValue& list) {
    std::vector<Zone> zones;
    for (const JsonValue& entry : list.elements(max_zones)) {
        entry.allow_keys({"name", "x", "y", "width", "height"});
        zones.push_back({.name = std::string(entry.at("name").string()),
                         .origin = {entry.at("x").number(), entry.at("y").number()},
                         .size = {entry.at("width").number(), entry.at("height").number()}});
        entry.blame([&] {
            validate(zones.back());
            validate(Options{.zones = zones});
        });
    }
    return zones;
}

Zone zone_named(const JsonValue& name, const std::vector<Zone>& zones) {
    const auto zone = std::ranges::find(zones, name.string(), &Zone::name);
    if (zone == zones.end())
        name.refuse(fmt::format("no zone is named {}; add it to \"zones\"", quote(name.string())));
    return *zone;
}

Condition read_condition(const JsonValue& on, const std::vector<Zone>& zones) {
    for (const char* key : {"repeat_mm", "final", "consume"})
        if (const auto misplaced = on.find(key))
            misplaced->refuse(R"(this belongs beside "on", not inside it)");
    on.allow_keys({"type", "name", "fingers", "direction", "edge", "count", "pinch", "twist",
                   "min_distance_mm", "hold_ms", "seconds", "device", "zone"});
    Condition condition{.type = bindable_types[on.at("type").choice(bindable_names)]};
    if (const auto value = on.find("direction"); value && condition.type == Type::pinch)
        value->refuse(R"(a pinch has "pinch": "in" or "out", and "twist", but no direction)");
    if (const auto value = on.find("name")) {
        if (condition.type != shape_type)
            value->refuse(R"(only a shape has a name here; the binding's belongs beside "on")");
        condition.shape = value->string();
    }
    read_if_given(on, "fingers", condition.fingers);
    read_if_given(on, "direction", condition.direction);
    read_if_given(on, "edge", condition.edge);
    read_if_given(on, "count", condition.count);
    read_if_given(on, "pinch", condition.pinch);
    read_if_given(on, "twist", condition.twist);
    read_if_given(on, "min_distance_mm", condition.min_distance_mm);
    read_if_given(on, "hold_ms", condition.hold_ms);
    read_if_given(on, "seconds", condition.seconds);
    if (const auto value = on.find("device"))
        condition.device = value->kind() == JsonValue::Kind::number
                               ? std::to_string(value->whole_number(1))
                               : std::string(value->string());
    if (const auto value = on.find("zone"))
        condition.zone = zone_named(*value, zones);
    on.blame([&] { validate(condition); });
    return condition;
}

std::vector<std::string> read_command(const JsonValue& run) {
    if (run.kind() == JsonValue::Kind::string)
        run.refuse(R"(there is no shell, so write a list: ["program", "argument"], )"
                   R"(or ["sh", "-c", "a command line"])");
    std::vector<std::string> words;
    for (const JsonValue& word : run.elements())
        words.emplace_back(word.string());
    if (words.empty() || words.front().empty())
        run.refuse("the list must start with a program");
    return words;
}

Binding read_binding(const JsonValue& entry, std::size_t number, const std::vector<Zone>& zones) {
    entry.allow_keys({"name", "on", "run", "repeat_mm", "final", "consume"});
    Binding binding;
    binding.on = read_condition(entry.at("on"), zones);
    binding.run = read_command(entry.at("run"));
    if (const auto name = entry.find("name"))
        binding.name = name->string();
    if (binding.name.empty())
        binding.name = fmt::format("#{} {}", number, binding.run.front());
    if (const auto repeat = entry.find("repeat_mm")) {
        if (binding.on.type != Type::swipe && binding.on.type != Type::pinch)
            repeat->refuse("only a swipe or a pinch can repeat");
        binding.repeat_mm = repeat->number(shortest_repeat_mm, longest_repeat_mm);
    }
    if (const auto value = entry.find("final"))
        binding.is_final = value->boolean();
    if (const auto value = entry.find("consume"); value && value->boolean()) {
        value->blame([&] { require_consumable(binding.on); });
        binding.consume = true;
    }
    return binding;
}

void read_rotation(const JsonValue& value, Bindings& bindings) {
    if (value.kind() == JsonValue::Kind::string) {
        if (value.string() != "auto")
            value.refuse(R"(this must be "auto", or 0, 90, 180 or 270 without quotes)");
        bindings.auto_rotation = true;
        return;
    }
    const double degrees = value.number();
    bindings.rotation = value.blame([&] { return rotation_from_degrees(degrees); });
}

} // namespace

Bindings read_bindings(const JsonFile& file) {
    const JsonValue root = file.root();
    for (const SettingInfo& info : all_settings())
        if (const auto misplaced = root.find(info.name); misplaced && info.name != "multi_tap_ms")
            misplaced->refuse(R"(this belongs in "gestures" of the daemon's configuration, )"
                              "gestured.json(5)");
    root.allow_keys({"bindings", "zones", "rotation", "touchpads", "multi_tap_ms"});
    Bindings bindings;
    if (const auto value = root.find("rotation"))
        read_rotation(*value, bindings);
    if (const auto value = root.find("touchpads"))
        bindings.touchpads = value->boolean();
    if (const auto value = root.find("multi_tap_ms")) {
        const Thresholds change{{"multi_tap_ms", value->number()}};
        bindings.multi_tap = value->blame([&] { return with_thresholds({}, change); }).multi_tap_ms;
    }

    const auto zone_list = root.find("zones");
    const std::vector<Zone> zones = zone_list ? read_zones(*zone_list) : std::vector<Zone>();
    for (const JsonValue& entry : root.at("bindings").elements(max_bindings))
        bindings.list.push_back(read_binding(entry, bindings.list.size() + 1, zones));
    assign_queues(bindings.list);
    return bindings;
}

std::vector<std::string> default_bindings_paths() {
    std::vector<std::string> paths;
    if (const char* folder = std::getenv("XDG_CONFIG_HOME"); folder && *folder == '/')
        paths.push_back(fmt::format("{}/gestured/bindings.json", folder));
    else if (const char* home = std::getenv("HOME"))
        paths.push_back(fmt::format("{}/.config/gestured/bindings.json", home));
    paths.emplace_back("/etc/gestured/bindings.json");
    return paths;
}

const std::string& choose_bindings_path(const std::vector<std::string>& paths) {
    const auto present = std::ranges::find_if(paths, [](const std::string& path) {
        std::error_code unreachable;
        return std::filesystem::exists(std::filesystem::symlink_status(path, unreachable));
    });
    return present == paths.end() ? paths.front() : *present;
}

Bindings read_bindings_at(const std::string& path) {
    if (std::error_code error; path != "-" && !std::filesystem::exists(path, error) && !error)
        throw InvalidInput(
            "{} does not exist; 'man gestured-bindings.json' shows what to put there", path);
    Bindings bindings = read_bindings(JsonFile::read(path));
    load_shapes(bindings, path == "-" ? default_shapes_path() : shapes_path_beside(path));
    return bindings;
}

} // namespace gestured::ctl
