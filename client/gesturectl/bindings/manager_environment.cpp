#include "client/gesturectl/bindings/manager_environment.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace gestured::ctl {
namespace {

/// A manager that is reloading holds a command back for no longer than this.
constexpr Duration manager_timeout = std::chrono::seconds(2);

} // namespace

ManagerEnvironment::ManagerEnvironment(sd_event* loop) : loop_(loop) {
    // A system unit is not told, and the manager's socket and the compositor's are both there.
    setenv("XDG_RUNTIME_DIR", fmt::format("/run/user/{}", geteuid()).c_str(), /*replace=*/0);
    address_ = fmt::format("unix:path={}/systemd/private", getenv("XDG_RUNTIME_DIR"));
    update();
}

void ManagerEnvironment::update() {
    // The manager closes its connections when it is upgraded.
    if (!bus_ || sd_bus_is_open(bus_.get()) <= 0)
        connect();
    std::optional<Variables> current = ask();
    if (!current || current == known_)
        return;
    for (const auto& [name, value] : *current) {
        const bool changed = known_ && (!known_->contains(name) || known_->at(name) != value);
        setenv(name.c_str(), value.c_str(), changed);
    }
    for (const auto& [name, value] : known_.value_or(Variables{}))
        if (!current->contains(name))
            unsetenv(name.c_str());
    known_ = std::move(current);
}

/// As systemctl does: directly, which is quicker and works where the user has no session bus.
void ManagerEnvironment::connect() {
    bus_.reset();
    BusHandle bus;
    if (sd_bus_new(Out(bus)) < 0)
        return;
    sd_bus_set_method_call_timeout(bus.get(), manager_timeout.count());
    // The loop reads the signals that the manager sends unasked, which it would otherwise queue.
    if (sd_bus_set_address(bus.get(), address_.c_str()) >= 0 && sd_bus_start(bus.get()) >= 0 &&
        sd_bus_attach_event(bus.get(), loop_, SD_EVENT_PRIORITY_IDLE) >= 0)
        bus_ = std::move(bus);
}

std::optional<ManagerEnvironment::Variables> ManagerEnvironment::ask() {
    MessageHandle reply;
    if (!bus_ ||
        sd_bus_get_property(bus_.get(), "org.freedesktop.systemd1", "/org/freedesktop/systemd1",
                            "org.freedesktop.systemd1.Manager", "Environment", nullptr, Out(reply),
                            "as") < 0)
        return std::nullopt;
    Variables variables;
    sd_bus_message_enter_container(reply.get(), SD_BUS_TYPE_ARRAY, "s");
    for (const char* text = nullptr; sd_bus_message_read(reply.get(), "s", &text) > 0;) {
        const std::string_view entry = text;
        if (const std::size_t equals = entry.find('='); equals != std::string_view::npos)
            variables.emplace(entry.substr(0, equals), entry.substr(equals + 1));
    }
    return variables;
}

} // namespace gestured::ctl
