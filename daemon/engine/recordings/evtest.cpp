#include "daemon/engine/recordings/formats.hpp"
#include "daemon/engine/recordings/scanner.hpp"
#include "protocol/base/error.hpp"

namespace gestured {
namespace {

class EvtestFormat : public RecordingFormat {
public:
    bool starts_with(std::string_view tabbed) const override {
        const std::string line = without_tabs(tabbed);
        // The first may follow the prompt for a device's number, if the answer was not echoed.
        return line.find("Input driver version is") != std::string_view::npos ||
               line.starts_with("Input device ID:") || line.starts_with("Input device name:") ||
               line.starts_with("Event: time");
    }

    Line parse(std::string_view line, Description& description, RawEvent& event) override {
        Scanner fields(line);
        const bool is_event = fields.word("Event: time");
        in_events_ = in_events_ || is_event;
        if (is_event && parse_event(fields, event))
            return Line::event;
        if (line.find('\t') != line.npos)
            return parse(without_tabs(line), description, event);
        if (is_event)
            return Line::foreign;
        if (parse_description(fields, description))
            return Line::description;
        // Above the events it prints headings, advice and warnings that vary with its version.
        return in_events_ ? Line::foreign : Line::nothing;
    }

private:
    static bool parse_event(Scanner fields, RawEvent& event) {
        if (!fields.seconds(event.time) || !fields.word(","))
            return false;
        if (!fields.word("type"))
            return parse_marker(fields, event);
        if (!(fields.decimal(event.type) && fields.past(", code") && fields.decimal(event.code) &&
              fields.past(", value")))
            return false;
        if (event.is(EV_MSC, MSC_RAW) || event.is(EV_MSC, MSC_SCAN)) {
            std::uint32_t bits = 0;
            const bool valid = fields.hex(bits);
            event.value = static_cast<std::int32_t>(bits);
            return valid && fields.at_end();
        }
        return fields.decimal(event.value) && fields.at_end();
    }

    /// "-------------- SYN_REPORT ------------"
    static bool parse_marker(Scanner fields, RawEvent& event) {
        // Old versions have their own names, and say "Config Sync" for all but a report. Some
        // look the code up among the types, so that SYN_MT_REPORT, which is 2, is EV_REL.
        constexpr std::array<std::pair<std::string_view, std::uint16_t>, 10> markers{{
            {"SYN_REPORT", SYN_REPORT},
            {"SYN_MT_REPORT", SYN_MT_REPORT},
            {"SYN_DROPPED", SYN_DROPPED},
            {"SYN_CONFIG", SYN_CONFIG},
            {"EV_SYN", SYN_REPORT},
            {"EV_KEY", SYN_CONFIG},
            {"EV_REL", SYN_MT_REPORT},
            {"EV_ABS", SYN_DROPPED},
            {"Report Sync", SYN_REPORT},
            {"Config Sync", SYN_MT_REPORT},
        }};
        for (const auto& [name, code] : markers) {
            if (fields.past(name)) {
                event = {event.time, EV_SYN, code};
                return true;
            }
        }
        return false;
    }

    bool parse_description(Scanner fields, Description& description) {
        if (fields.word("Input device ID:")) {
            // Users try one device after another, and the events belong to the last.
            axis_ = nullptr;
            description = {};
            require(fields.word("bus 0x") && fields.hex(description.bus) &&
                    fields.word("vendor 0x") && fields.hex(description.identity.vendor) &&
                    fields.word("product 0x") && fields.hex(description.identity.product) &&
                    fields.word("version 0x") && fields.hex(description.version));
        } else if (fields.word("Input device name:")) {
            description.identity.name = fields.unquoted_rest();
        } else if (fields.word("Event type")) {
            require(fields.decimal(type_));
            axis_ = nullptr;
        } else if (fields.word("Event code")) {
            std::uint16_t code = 0;
            require(fields.decimal(code));
            description.enable(type_, code);
            axis_ = type_ == EV_ABS && code < ABS_CNT ? &description.axes[code].emplace() : nullptr;
        } else if (fields.word("Property type")) {
            std::uint16_t property = 0;
            require(fields.decimal(property));
            description.enable_property(property);
        } else {
            return parse_axis(fields);
        }
        return true;
    }

    bool parse_axis(Scanner fields) {
        constexpr std::array<std::pair<std::string_view, std::int32_t Axis::*>, 5> labels{{
            {"Min ", &Axis::minimum},
            {"Max ", &Axis::maximum},
            {"Fuzz ", &Axis::fuzz},
            {"Flat ", &Axis::flat},
            {"Resolution ", &Axis::resolution},
        }};
        for (const auto& [label, member] : labels) {
            if (fields.word(label)) {
                require(axis_ && fields.decimal(axis_->*member) && fields.at_end());
                return true;
            }
        }
        // If this was an axis's heading, its numbers must not go to the one before.
        if (!fields.word("Value"))
            axis_ = nullptr;
        return false;
    }

    static void require(bool understood) {
        if (!understood)
            throw InvalidInput("the device's description is damaged");
    }

    std::uint16_t type_ = EV_SYN;
    Axis* axis_ = nullptr; ///< The one being described
    bool in_events_ = false;
};

} // namespace

std::unique_ptr<RecordingFormat> evtest_format() {
    return std::make_unique<EvtestFormat>();
}

} // namespace gestured
