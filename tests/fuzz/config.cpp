// Any bytes, as a configuration file.

#include "daemon/engine/config/config.hpp"
#include "protocol/base/json_file.hpp"
#include "protocol/base/text.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gestured;
    Config config;
    try {
        config = parse_config(JsonFile("file", {data, data + size}));
    } catch (const InvalidInput& error) {
        const std::string_view message = error.what();
        if (!message.starts_with("file:") || printable(message) != message)
            std::abort();
    }
    // What was accepted must not be refused later.
    config.for_device({"ELAN Touchscreen", 0x04f3, 0x2234, "pci-0000:00:14.0-usb-0:4:1.0"});
    return 0;
}
