// The file looks like YAML, but is read a line at a time: the tool does not escape names, users
// cut it short and paste prompts around it, and a YAML parser would refuse all three.

#include "daemon/engine/recordings/formats.hpp"
#include "daemon/engine/recordings/scanner.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

namespace gestured {
namespace {

class LibinputRecordFormat : public RecordingFormat {
public:
    explicit LibinputRecordFormat(std::optional<std::string> wanted) : wanted_(std::move(wanted)) {}

    bool starts_with(std::string_view line) const override {
        return line == "# libinput record" || line.starts_with("ndevices:") || line == "devices:" ||
               line.starts_with("- node:");
    }

    Line parse(std::string_view line, Description& description, RawEvent& event) override {
        if (line.starts_with("-\t"))
            return parse(without_tabs(line), description, event);
        Scanner fields(line);
        if (fields.at_end_or_comment())
            return Line::nothing;
        if (fields.word("- node:")) {
            device_ = {.node = std::string(fields.unquoted_rest())};
            ++devices_seen_;
            section_ = Section::other;
            role_ = Role::undecided;
            return Line::nothing;
        }
        if (section_ == Section::evdev_events || section_ == Section::other_events)
            return parse_events(fields, description, event);
        parse_description(fields);
        return chosen_ || devices_seen_ == 0 ? Line::nothing : Line::description;
    }

    std::optional<std::string> finish(Description& description) override {
        if (chosen_ && !passed_over_.empty())
            return fmt::format("read {}; --device chooses another: {}",
                               quote(description.identity.name), passed_over_);
        if (chosen_)
            return std::nullopt;
        if (devices_seen_ > 1 || wanted_)
            throw InvalidInput(
                "no {} has events{}{}", wanted_ ? "device " + quote(*wanted_) : "touchscreen",
                passed_over_.empty() ? "" : "; --device chooses one that has: ", passed_over_);
        description = device_;
        description.node.clear();
        return std::nullopt;
    }

private:
    enum class Section { other, codes, absinfo, evdev_events, other_events };
    enum class Role { undecided, chosen, passed_over };

    Line parse_events(Scanner fields, Description& description, RawEvent& event) {
        if (fields.word("- evdev:")) {
            section_ = Section::evdev_events;
            return Line::nothing;
        }
        if (fields.word("- libinput:") || fields.word("libinput:") || fields.word("- hid:"))
            section_ = Section::other_events;
        if (section_ == Section::other_events)
            return fields.word("- [") ? Line::foreign : Line::nothing;

        std::uint64_t seconds = 0;
        std::uint32_t microseconds = 0;
        const auto field = [&](auto& value, std::string_view then) {
            return fields.decimal(value) && fields.word(then);
        };
        const bool whole = fields.word("-") && fields.word("[") && field(seconds, ",") &&
                           field(microseconds, ",") && field(event.type, ",") &&
                           field(event.code, ",") && field(event.value, "]") &&
                           fields.at_end_or_comment();
        if (!whole || seconds > Scanner::max_seconds)
            return Line::foreign;
        event.time = std::chrono::seconds(seconds) + Time(microseconds);

        if (role_ == Role::undecided)
            decide(description);
        return role_ == Role::chosen ? Line::event : Line::nothing;
    }

    /// At a device's first event.
    void decide(Description& description) {
        const bool fits =
            wanted_ ? is_called(device_, *wanted_)
                    : device_count_ <= 1 || device_.input_class() == InputClass::touchscreen;
        role_ = fits && !chosen_ ? Role::chosen : Role::passed_over;
        if (role_ == Role::chosen) {
            chosen_ = true;
            description = device_;
            description.node.clear();
        } else if (passed_over_.size() < longest_list) {
            passed_over_ += fmt::format("{}{} {}", passed_over_.empty() ? "" : ", ",
                                        printable(device_.node), quote(device_.identity.name));
        }
    }

    void parse_description(Scanner fields) {
        std::uint16_t number = 0;
        if (section_ != Section::other && fields.decimal(number)) {
            parse_numbered(number, fields);
            return;
        }
        section_ = Section::other;
        if (fields.word("ndevices:")) {
            fields.decimal(device_count_);
        } else if (fields.word("name:")) {
            device_.identity.name = fields.unquoted_rest();
        } else if (fields.word("id:")) {
            const auto ids = number_list<std::uint16_t>(fields, 4);
            device_.bus = ids[0];
            device_.identity.vendor = ids[1];
            device_.identity.product = ids[2];
            device_.version = ids[3];
        } else if (fields.word("properties:") && !fields.at_end_or_comment()) {
            for (const auto property : number_list<std::uint16_t>(fields))
                device_.enable_property(property);
        } else if (fields.word("- LIBINPUT_CALIBRATION_MATRIX=")) {
            device_.calibration = calibration_from_udev(fields.rest());
        } else if (fields.word("codes:")) {
            section_ = Section::codes;
        } else if (fields.word("absinfo:")) {
            section_ = Section::absinfo;
        } else if (fields.word("events:")) {
            section_ = Section::evdev_events;
        }
    }

    /// "53: [0, 799, 0, 0, 0]"
    void parse_numbered(std::uint16_t number, Scanner fields) {
        fields.word(":");
        if (section_ == Section::codes) {
            for (const auto code : number_list<std::uint16_t>(fields))
                device_.enable(number, code);
        } else {
            const auto axis = number_list<std::int32_t>(fields, 5);
            device_.set_axis(number, {axis[0], axis[1], axis[2], axis[3], axis[4]});
        }
    }

    template <typename Integer>
    static std::vector<Integer> number_list(Scanner fields, std::optional<std::size_t> count = {}) {
        std::vector<Integer> numbers;
        const bool opened = fields.word("[");
        for (Integer number = 0; fields.decimal(number); fields.word(","))
            numbers.push_back(number);
        if (!opened || !fields.word("]") || numbers.size() != count.value_or(numbers.size()))
            throw InvalidInput("the device's description is damaged");
        return numbers;
    }

    static constexpr std::size_t longest_list = 500;

    std::optional<std::string> wanted_;
    std::size_t device_count_ = 0; ///< As the file announces it
    std::size_t devices_seen_ = 0;
    bool chosen_ = false;
    std::string passed_over_; ///< The other devices that have events

    Description device_;
    Section section_ = Section::other;
    Role role_ = Role::undecided;
};

} // namespace

std::unique_ptr<RecordingFormat> libinput_record_format(std::optional<std::string> device) {
    return std::make_unique<LibinputRecordFormat>(std::move(device));
}

} // namespace gestured
