// The input is a recipe for an a{sv} of any shape, since the broker passes on only well-formed
// messages. Options that are accepted must read back the same once written.

#include "protocol/model/settings.hpp"
#include "protocol/wire/bus.hpp"
#include "protocol/wire/dict.hpp"
#include "protocol/wire/validation.hpp"

#include <sys/socket.h>

#include <bit>
#include <cstdlib>

namespace gestured {
namespace {

constexpr int max_depth = 6;

class Recipe {
public:
    Recipe(std::span<const std::uint8_t> bytes, sd_bus_message* message)
        : bytes_(bytes), message_(message) {}

    /// Appends a value of the first complete type in `type`.
    void append(std::string_view type, int depth) {
        const std::string inner(type.substr(1, type[0] == '{' ? type.size() - 2 : type.size()));
        const auto container = [&](char kind, const char* contents, auto fill) {
            write_container(message_, kind, contents, fill);
        };
        if (type[0] == 'a') {
            container('a', inner.c_str(), [&] {
                for (int count = depth < max_depth ? next() % 70 : 0; count > 0 && !bytes_.empty();
                     --count)
                    append(inner, depth + 1);
            });
        } else if (type[0] == '{') {
            container('e', inner.c_str(), [&] {
                append(inner.substr(0, 1), depth);
                append(inner.substr(1), depth);
            });
        } else if (type[0] == 'v') {
            static constexpr std::array types{"b",  "y",     "n",     "q",     "i",      "u",
                                              "x",  "t",     "d",     "s",     "as",     "av",
                                              "ad", "a{sv}", "a{sd}", "a{uv}", "aa{sv}", "v"};
            const char* chosen = depth < max_depth ? types[next() % types.size()] : "d";
            container('v', chosen, [&] { append(chosen, depth + 1); });
        } else if (type[0] == 's') {
            sd_bus_message_append_basic(message_, 's', word().c_str());
        } else {
            const std::uint64_t bits = number(type[0]);
            sd_bus_message_append_basic(message_, type[0], &bits);
        }
    }

private:
    std::uint8_t next() {
        if (bytes_.empty())
            return 0;
        return std::exchange(bytes_, bytes_.subspan(1)).front();
    }

    std::uint64_t number(char type) {
        std::uint64_t bits = next();
        if (bits < 200)
            return type == 'd' ? std::bit_cast<std::uint64_t>(static_cast<double>(bits) / 2) : bits;
        for (int i = 0; i < 8; ++i)
            bits = bits << 8 | next();
        return bits;
    }

    std::string word() {
        static constexpr std::array known{
            "types", "device", "touchpads", "rotation", "positions", "gestures", "zones",
            "name",  "x",      "y",         "width",    "height",    "tap",      "touch"};
        const std::size_t choice = next();
        if (choice < known.size())
            return known[choice];
        if (choice < known.size() + all_settings().size())
            return std::string(all_settings()[choice - known.size()].name);
        std::string text(choice % 100, ' ');
        for (char& c : text)
            c = static_cast<char>(next());
        return valid_utf8(text);
    }

    std::span<const std::uint8_t> bytes_;
    sd_bus_message* message_;
};

/// sd-bus makes messages only for a bus that has been started.
BusHandle unconnected_bus() {
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
    BusHandle bus;
    sd_bus_new(Out(bus));
    sd_bus_set_fd(bus.get(), ends[0], ends[0]);
    check(sd_bus_start(bus.get()), "cannot start a bus");
    return bus;
}

template <typename Write>
Options write_and_read(Write write) {
    static const BusHandle bus = unconnected_bus();
    MessageHandle message;
    sd_bus_message_new_signal(bus.get(), Out(message), bus_path, bus_interface, "Options");
    write(message.get());
    check(sd_bus_message_seal(message.get(), 1, 0), "cannot seal");
    check(sd_bus_message_rewind(message.get(), true), "cannot rewind");
    return read_options(message.get());
}

} // namespace
} // namespace gestured

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gestured;
    Options options;
    try {
        options =
            write_and_read([&](sd_bus_message* m) { Recipe({data, size}, m).append("a{sv}", 0); });
        validate(options);
    } catch (const InvalidInput& refusal) {
        // It becomes a D-Bus error, which has to be UTF-8.
        if (refusal.what() != valid_utf8(refusal.what()))
            std::abort();
        return 0;
    }
    if (write_and_read([&](sd_bus_message* m) { append_dict(m, options); }) != options)
        std::abort();
    return 0;
}
