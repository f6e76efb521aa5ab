#include "protocol/wire/bus.hpp"

#include "protocol/model/fields.hpp"
#include "protocol/wire/dict.hpp"
#include "protocol/wire/validation.hpp"

namespace gestured {
namespace {

/// The most that a dictionary or list from a client holds.
constexpr std::size_t max_entries = 64;
static_assert(max_entries >= max_zones);
constexpr std::uint64_t max_count = 1ULL << 63;

/// Writes a record's fields, those that hold further records too.
struct FieldWriter : DictWriter {
    using DictWriter::DictWriter;
    using DictWriter::operator();

    static void write(sd_bus_message* message, const auto& record) {
        write_container(message, SD_BUS_TYPE_ARRAY, "{sv}",
                        [&] { for_each_field(record, FieldWriter(message)); });
    }

    void operator()(const char* key, const Thresholds& thresholds) const {
        array(key, "a{sv}", [&] {
            for (const auto& [name, value] : thresholds)
                (*this)(name.c_str(), value);
        });
    }

    template <typename Record>
    void operator()(const char* key, const std::vector<Record>& records) const {
        array(key, "aa{sv}", [&] {
            for (const Record& record : records)
                write(message(), record);
        });
    }
};

/// Reads a value of any type that `for_each_member` lists.
struct MemberReader {
    /// Then an unknown key is a mistake, and a long list is refused. The daemon may be newer.
    bool from_client = false;

    void read(BusValue& value, bool& flag) const { flag = value.boolean(); }
    void read(BusValue& value, double& number) const { number = value.number(); }
    void read(BusValue& value, std::uint32_t& number) const { number = value.whole_number(); }
    void read(BusValue& value, std::uint64_t& count) const {
        count = value.whole_number(max_count);
    }
    void read(BusValue& value, std::string& text) const { text = bounded(value.string()); }
    void read(BusValue& value, Rotation& rotation) const {
        rotation = rotation_from_degrees(value.number());
    }

    void read(BusValue& list, TypeSet& types) const {
        types = {};
        list.each_element(max_entries, [&](BusValue& word) { types.insert(word.named<Type>()); });
    }

    void read(BusValue& dict, Thresholds& thresholds) const {
        dict.each_entry(
            most(), [&](BusValue& value) { thresholds[bounded(value.key())] = value.number(); });
    }

    void read(BusValue& dict, Settings& settings) const {
        Thresholds thresholds;
        read(dict, thresholds);
        for (const SettingInfo& info : all_settings())
            if (const auto given = thresholds.find(info.name); given != thresholds.end())
                info.set(settings, given->second);
    }

    template <typename T>
    void read(BusValue& value, std::optional<T>& optional) const {
        read(value, optional.emplace());
    }

    template <typename Record>
    void read(BusValue& list, std::vector<Record>& records) const {
        list.each_element(most(), [&](BusValue& dict) { read(dict, records.emplace_back()); });
    }

    /// A word that a later daemon has added is `unknown`, or else leaves the default.
    template <typename T>
    void read(BusValue& value, T& result) const {
        if constexpr (!std::is_enum_v<T>)
            value.each_entry(most(), [&](BusValue& entry) { read_member(entry, result); });
        else if (from_client)
            result = value.named<T>();
        else
            result =
                from_name<T>(value.string()).value_or(from_name<T>("unknown").value_or(result));
    }

    std::size_t most() const { return from_client ? max_entries : SIZE_MAX; }

    void read_member(BusValue& entry, auto& record) const {
        std::string others;
        bool found = false;
        for_each_member(record, [&](std::string_view name, auto& member) {
            if (name == entry.key()) {
                read(entry, member);
                found = true;
            } else if (from_client) {
                others.append(others.empty() ? "" : ", ").append(name);
            }
        });
        if (!found && from_client)
            throw InvalidInput("unknown key {}; the keys here are {}", quote(entry.key()), others);
    }

    /// One byte more than any limit is enough for validation to refuse it.
    std::string bounded(std::string_view text) const {
        return std::string(from_client ? text.substr(0, ZoneName::max_bytes + 1) : text);
    }
};

template <typename T>
T read_argument(sd_bus_message* message, std::string_view name, MemberReader reader = {}) {
    BusValue value(message, name);
    T result;
    reader.read(value, result);
    value.finish();
    return result;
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
    FieldWriter::write(message, event);
}

void append_dict(sd_bus_message* message, const Device& device) {
    FieldWriter::write(message, device);
}

void append_dict(sd_bus_message* message, const Status& status) {
    FieldWriter::write(message, status);
}

void append_dict(sd_bus_message* message, const PanelHealth& panel) {
    FieldWriter::write(message, panel);
}

void append_dict(sd_bus_message* message, const Options& options) {
    FieldWriter::write(message, options);
}

Options read_options(sd_bus_message* message) {
    return read_argument<Options>(message, "options", {.from_client = true});
}

Device read_device(sd_bus_message* message) {
    return read_argument<Device>(message, "device");
}

std::vector<Device> read_devices(sd_bus_message* message) {
    return read_argument<std::vector<Device>>(message, "devices");
}

Status read_status(sd_bus_message* message) {
    return read_argument<Status>(message, "status");
}

std::vector<PanelHealth> read_health(sd_bus_message* message) {
    return read_argument<std::vector<PanelHealth>>(message, "health");
}

} // namespace gestured
