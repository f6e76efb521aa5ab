#include "daemon/engine/recordings/formats.hpp"

#include "daemon/engine/recordings/scanner.hpp"
#include "protocol/base/error.hpp"

#include <utility>

namespace gestured {
namespace {

class EvemuFormat : public RecordingFormat {
public:
    bool starts_with(std::string_view line) const override {
        if (tag_of(line) == '\0' || (line.size() > 2 && !is_blank(line[2])))
            return false;
        // Reports often begin with /proc/bus/input/devices, udevadm or apt, whose tags are alike.
        Scanner fields(line.substr(2));
        if (line[0] == 'N')
            return !fields.word("Name=\"") && !fields.word("input/");
        return std::string_view("IPBAE").find(line[0]) != line.npos &&
               fields.rest().find_first_of("0123456789") == 0;
    }

    [[gnu::hot]] Line parse(std::string_view line, Description& description,
                            RawEvent& event) override {
        const char tag = tag_of(line);
        if (tag == '\0')
            return line[0] == '#' ? Line::nothing : Line::foreign;
        Scanner fields(line.substr(2));
        switch (tag) {
        case 'E': return parse_event(fields, event);
        case 'N': parse_name(fields, description); break;
        case 'I': parse_ids(fields, description); break;
        case 'P': parse_properties(fields, description); break;
        case 'B': parse_codes(fields, description); break;
        case 'A': parse_axis(fields, description); break;
        case 'L': // The states of lights and switches
        case 'S': return Line::nothing;
        default: return Line::foreign;
        }
        return Line::description;
    }

    bool has_named_all_axes() const override { return code_bits_[EV_ABS] >= ABS_CNT; }

private:
    static char tag_of(std::string_view line) {
        // Windows has a prompt for each drive, such as E:\>.
        return line.size() >= 2 && line[1] == ':' && !line.substr(2).starts_with('\\') ? line[0]
                                                                                       : '\0';
    }

    static Line parse_event(Scanner fields, RawEvent& event) {
        if (fields.seconds(event.time) && fields.hex(event.type) && fields.hex(event.code) &&
            fields.decimal(event.value) && fields.at_end_or_comment())
            return Line::event;
        const bool cut_short = fields.rest() == "-" || fields.rest().starts_with("^C") ||
                               fields.rest().find_first_not_of("0123456789") == std::string::npos;
        if (cut_short)
            return Line::foreign;
        throw InvalidInput("expected E: SECONDS TYPE CODE VALUE");
    }

    void parse_name(Scanner fields, Description& description) {
        // Of several descriptions in a row, the events belong to the last.
        if (std::exchange(named_, true)) {
            description = {};
            property_bits_ = 0;
            code_bits_ = {};
        }
        description.identity.name = fields.rest();
    }

    static void parse_ids(Scanner fields, Description& description) {
        if (!(fields.hex(description.bus) && fields.hex(description.identity.vendor) &&
              fields.hex(description.identity.product) && fields.hex(description.version) &&
              fields.at_end_or_comment()))
            throw InvalidInput("expected I: BUS VENDOR PRODUCT VERSION");
    }

    /// A bitmap runs on from line to line, so `position` counts its bits so far.
    template <typename Visit>
    static void each_set_bit(Scanner fields, std::size_t& position, Visit visit) {
        do {
            std::uint8_t byte = 0;
            if (!fields.hex(byte))
                throw InvalidInput("expected bytes in hexadecimal");
            for (unsigned bit = 0; bit < 8; ++bit, ++position)
                if ((byte >> bit & 1) != 0 && position < KEY_CNT)
                    visit(static_cast<unsigned>(position));
        } while (!fields.at_end_or_comment());
    }

    void parse_properties(Scanner fields, Description& description) {
        each_set_bit(fields, property_bits_,
                     [&](unsigned property) { description.enable_property(property); });
    }

    void parse_codes(Scanner fields, Description& description) {
        std::uint8_t type = 0;
        if (!fields.hex(type) || type >= EV_CNT)
            throw InvalidInput("expected B: TYPE BYTES");
        each_set_bit(fields, code_bits_[type],
                     [&](unsigned code) { description.enable(type, code); });
    }

    static void parse_axis(Scanner fields, Description& description) {
        std::uint16_t code = 0;
        Axis axis;
        // The resolution came with version 1.2.
        if (!(fields.hex(code) && fields.decimal(axis.minimum) && fields.decimal(axis.maximum) &&
              fields.decimal(axis.fuzz) && fields.decimal(axis.flat) &&
              (fields.at_end_or_comment() || fields.decimal(axis.resolution)) &&
              fields.at_end_or_comment()))
            throw InvalidInput("expected A: CODE MINIMUM MAXIMUM FUZZ FLAT RESOLUTION");
        description.set_axis(code, axis);
    }

    bool named_ = false;
    std::size_t property_bits_ = 0;
    std::array<std::size_t, EV_CNT> code_bits_{};
};

} // namespace

std::unique_ptr<RecordingFormat> evemu_format() {
    return std::make_unique<EvemuFormat>();
}

} // namespace gestured
