#include "client/gesturectl/live/daemon.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/model/names.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/format.h>

namespace gestured::ctl {
namespace {

std::string device_table(const std::vector<Device>& devices) {
    Table table({"ID", "KIND", "NODE", "SEAT", "PROTOCOL", "SLOTS", "SIZE", "SIZE FROM", "ROTATION",
                 "FILTERED", "CLAIMED", "NAME"});
    for (const Device& device : devices)
        table.add({std::to_string(device.id), std::string(name_of(device.kind)),
                   device.node.empty() ? "-" : device.node, device.seat,
                   std::string(name_of(device.protocol)), std::to_string(device.slots),
                   fmt::format("{:.0f}x{:.0f} mm", device.size.x, device.size.y),
                   std::string(name_of(device.size_source)),
                   std::to_string(static_cast<int>(device.rotation)),
                   device.filtered ? "yes" : "no", device.claimed.empty() ? "-" : device.claimed,
                   device.name});
    return table.text(Paint(stdout));
}

class DevicesVerb : public Verb {
public:
    Usage usage() override {
        return {"devices",
                "List the touchscreens and touchpads",
                {{"--json", &json_, "Print one JSON object a line"}},
                "gesturectl devices\n"
                "gesturectl devices --json | jq -r .name"};
    }

    int run(const Globals& globals) override {
        const std::vector<Device> devices = Daemon(globals).devices();
        if (devices.empty())
            note("there are no devices; see 'gesturectl status'");
        else if (!json_)
            print(device_table(devices));
        else
            for (const Device& device : devices)
                print(json_text(json_of(device)) + '\n');
        return 0;
    }

private:
    bool json_ = false;
};

const Offered<DevicesVerb> devices_verb;

} // namespace
} // namespace gestured::ctl
