#include "protocol/wire/bus.hpp"

#include "protocol/model/fields.hpp"
#include "protocol/wire/dict.hpp"
#include "protocol/wire/validation.hpp"

namespace gestured {
namespace {

/// More than any of our dictionaries or lists of words holds.
constexpr std::size_t max_entries = 64;
constexpr std::uint64_t max_count = 1ULL << 63;

template <typename Record>
void append_fields(sd_bus_message* message, const Record& record) {
    write_dict(message, [&](const DictWriter& write) { for_each_field(record, write); });
}

void append_zone(sd_bus_message* message, const Zone& zone) {
    write_dict(message, [&](const DictWriter& write) {
        write("name", std::string_view(zone.name));
        write("x", zone.origin.x);
        write("y", zone.origin.y);
        write("width", zone.size.x);
        write("height", zone.size.y);
        if (zone.types)
            write("types", *zone.types);
    });
}

TypeSet read_types(BusValue& list) {
    TypeSet types;
    list.each_element(max_entries, [&](BusValue& word) { types.insert(word.named<Type>()); });
    return types;
}

std::string short_string(std::string_view text, std::size_t limit) {
    // One byte more than the limit is enough for validation to refuse it.
    return std::string(text.substr(0, limit + 1));
}

Zone read_zone(BusValue& dict) {
    Zone zone;
    dict.each_entry(max_entries, [&](BusValue& value) {
        const std::string_view key = value.key();
        if (key == "name")
            zone.name = short_string(value.string(), ZoneName::max_bytes);
        else if (key == "x")
            zone.origin.x = value.number();
        else if (key == "y")
            zone.origin.y = value.number();
        else if (key == "width")
            zone.size.x = value.number();
        else if (key == "height")
            zone.size.y = value.number();
        else if (key == "types")
            zone.types = read_types(value);
        else
            throw InvalidInput("unknown key {} in a zone; it has name, x, y, width, height, types",
                               quote(key));
    });
    return zone;
}

void read_option(BusValue& value, Options& options) {
    const std::string_view key = value.key();
    if (key == "types")
        options.types = read_types(value);
    else if (key == "device")
        options.device = static_cast<std::uint32_t>(value.whole_number());
    else if (key == "touchpads")
        options.touchpads = value.boolean();
    else if (key == "rotation")
        options.rotation = rotation_from_degrees(value.number());
    else if (key == "positions")
        options.positions = value.boolean();
    else if (key == "gestures")
        value.each_entry(max_entries, [&](BusValue& threshold) {
            options.gestures[short_string(threshold.key(), max_entries)] = threshold.number();
        });
    else if (key == "zones")
        value.each_element(max_zones,
                           [&](BusValue& zone) { options.zones.push_back(read_zone(zone)); });
    else
        throw InvalidInput("unknown option {}; there are types, device, touchpads, rotation, "
                           "gestures, zones and positions",
                           quote(key));
}

void read_device_field(BusValue& value, Device& device) {
    const std::string_view key = value.key();
    if (key == "id")
        device.id = static_cast<std::uint32_t>(value.whole_number());
    else if (key == "name")
        device.name = value.string();
    else if (key == "node")
        device.node = value.string();
    else if (key == "seat")
        device.seat = value.string();
    else if (key == "kind")
        device.kind = value.named<DeviceKind>();
    else if (key == "protocol")
        device.protocol = value.named<TouchProtocol>();
    else if (key == "slots")
        device.slots = static_cast<std::uint32_t>(value.whole_number());
    else if (key == "width_mm")
        device.size.x = value.number();
    else if (key == "height_mm")
        device.size.y = value.number();
    else if (key == "size_source")
        device.size_source = value.named<SizeSource>();
    else if (key == "rotation")
        device.rotation = rotation_from_degrees(value.number());
}

void read_status_field(BusValue& value, Status& status) {
    const auto counts = [&]() -> Status::Counts& {
        return status.counts ? *status.counts : status.counts.emplace(Status::Counts{});
    };
    const std::string_view key = value.key();
    if (key == "version")
        status.version = value.string();
    else if (key == "access")
        status.access = value.named<Access>();
    else if (key == "suspension")
        status.suspension = value.named<Suspension>();
    else if (key == "frames")
        counts().frames = value.whole_number(max_count);
    else if (key == "drops")
        counts().drops = value.whole_number(max_count);
    else if (key == "losses")
        counts().losses = value.whole_number(max_count);
    else if (key == "subscribers")
        counts().subscribers = static_cast<std::uint32_t>(value.whole_number());
}

template <typename Record>
Record read_record(BusValue& dict, void (*read_field)(BusValue&, Record&)) {
    Record record;
    dict.each_entry(max_entries, [&](BusValue& value) { read_field(value, record); });
    return record;
}

template <typename Record>
Record read_argument(sd_bus_message* message, std::string_view name,
                     void (*read_field)(BusValue&, Record&)) {
    BusValue dict(message, name);
    Record record = read_record(dict, read_field);
    dict.finish();
    return record;
}

} // namespace

bool is_from(sd_bus_message* message, std::string_view sender) {
    const char* actual = sd_bus_message_get_sender(message);
    return actual != nullptr && sender == actual;
}

std::string owner_change_rule(std::string_view name) {
    return fmt::format(
        "type='signal',sender='{0}',interface='{0}',member='NameOwnerChanged',arg0='{1}'",
        broker_name, name);
}

void append_dict(sd_bus_message* message, const Event& event) {
    append_fields(message, event);
}

void append_dict(sd_bus_message* message, const Device& device) {
    append_fields(message, device);
}

void append_dict(sd_bus_message* message, const Status& status) {
    append_fields(message, status);
}

void append_dict(sd_bus_message* message, const Options& options) {
    write_dict(message, [&](const DictWriter& write) {
        write("types", options.types);
        if (options.device)
            write("device", *options.device);
        write("touchpads", options.touchpads);
        write("rotation", static_cast<std::uint32_t>(options.rotation));
        write("positions", options.positions);
        write.entry("gestures", "a{sv}", [&] {
            write_dict(message, [&](const DictWriter& threshold) {
                for (const auto& [name, value] : options.gestures)
                    threshold(name.c_str(), value);
            });
        });
        write.entry("zones", "aa{sv}", [&] {
            write_container(message, SD_BUS_TYPE_ARRAY, "a{sv}", [&] {
                for (const Zone& zone : options.zones)
                    append_zone(message, zone);
            });
        });
    });
}

Options read_options(sd_bus_message* message) {
    return read_argument(message, "options", read_option);
}

Device read_device(sd_bus_message* message) {
    return read_argument(message, "device", read_device_field);
}

std::vector<Device> read_devices(sd_bus_message* message) {
    std::vector<Device> devices;
    BusValue list(message, "devices");
    list.each_element(
        SIZE_MAX, [&](BusValue& dict) { devices.push_back(read_record(dict, read_device_field)); });
    list.finish();
    return devices;
}

Status read_status(sd_bus_message* message) {
    return read_argument(message, "status", read_status_field);
}

} // namespace gestured
