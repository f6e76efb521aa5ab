#include "client/gesturectl/live/daemon.hpp"

#include <fmt/format.h>
#include <pwd.h>

#include <cstring>

namespace gestured::ctl {
namespace {

Unreachable no_bus(bool session, int error) {
    if (session)
        return {fmt::format("cannot reach the session bus ({})", std::strerror(error)),
                "run this inside 'dbus-run-session', or leave out --session"};
    return {fmt::format("cannot reach the system bus ({})", std::strerror(error)),
            "run 'sudo systemctl start dbus'"};
}

Unreachable no_answer(bool session, const BusError& error, int number) {
    if (sd_bus_error_has_names(&error, SD_BUS_ERROR_SERVICE_UNKNOWN,
                               SD_BUS_ERROR_NAME_HAS_NO_OWNER)) {
        if (session)
            return {"gestured is not running on the session bus", "run 'gestured --session'"};
        return {"gestured is not running", "run 'sudo systemctl enable --now gestured'"};
    }
    if (number == ETIMEDOUT)
        return {"gestured does not answer",
                session ? "restart it" : "run 'sudo systemctl restart gestured'"};
    const char* message = error.message ? error.message : std::strerror(number);
    if (sd_bus_error_has_name(&error, SD_BUS_ERROR_ACCESS_DENIED))
        return {fmt::format("the bus does not let this user call gestured ({})", message),
                "install gestured's bus policy and run 'sudo systemctl reload dbus'"};
    return {fmt::format("cannot reach gestured ({})", message),
            session ? "restart it" : "see 'systemctl status gestured'"};
}

} // namespace

Daemon::Daemon(const Globals& globals, Duration call_timeout) : session_(globals.session) {
    const int result = session_ ? sd_bus_open_user(Out(bus_)) : sd_bus_open_system(Out(bus_));
    if (result < 0)
        throw no_bus(session_, -result);
    sd_bus_set_method_call_timeout(bus_.get(), call_timeout.count());
}

Status Daemon::status() const {
    return read_status(call("GetStatus").get());
}

std::vector<Device> Daemon::devices() const {
    return read_devices(call("ListDevices").get());
}

MessageHandle Daemon::call(const char* method) const {
    BusError error;
    MessageHandle reply;
    const int result = sd_bus_call_method(bus_.get(), bus_name, bus_path, bus_interface, method,
                                          &error, Out(reply), "");
    if (result < 0)
        throw sd_bus_is_open(bus_.get()) > 0 ? no_answer(session_, error, -result)
                                             : no_bus(session_, -result);
    return reply;
}

std::string how_to_join() {
    const passwd* user = getpwuid(geteuid());
    return fmt::format("sudo usermod -aG gestures {}", user ? user->pw_name : "USER");
}

} // namespace gestured::ctl
