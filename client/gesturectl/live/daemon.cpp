#include "client/gesturectl/live/daemon.hpp"

#include "daemon/engine/config/config.hpp"
#include "protocol/base/error.hpp"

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

bool is_absent(const BusError& error) {
    return sd_bus_error_has_names(&error, SD_BUS_ERROR_SERVICE_UNKNOWN,
                                  SD_BUS_ERROR_NAME_HAS_NO_OWNER);
}

void check_configuration() {
    try {
        if (access(default_config_path, R_OK) == 0)
            load_config(std::nullopt);
    } catch (const InvalidInput& mistake) {
        throw Unreachable(
            fmt::format("gestured cannot start: {}", mistake.what()),
            "correct the file, then run 'sudo systemctl reset-failed gestured && sudo "
            "systemctl restart gestured'",
            "bad-configuration");
    }
}

Unreachable no_answer(bool session, bool starting, const BusError& error, int number) {
    if (is_absent(error)) {
        if (session)
            return {"gestured is not running on the session bus", "run 'gestured --session'"};
        return {"gestured is not running", "run 'sudo systemctl enable --now gestured'"};
    }
    if (number == ETIMEDOUT && starting && !session)
        return {"gestured does not start", "'sudo journalctl -u gestured' says why"};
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

std::vector<PanelHealth> Daemon::health() const {
    return read_health(call("GetHealth").get());
}

MessageHandle Daemon::call(const char* method) const {
    for (bool start = session_;; start = true) {
        MessageHandle request;
        MessageHandle reply;
        BusError error;
        int result = sd_bus_message_new_method_call(bus_.get(), Out(request), bus_name, bus_path,
                                                    bus_interface, method);
        if (result >= 0) {
            sd_bus_message_set_auto_start(request.get(), start);
            result = sd_bus_call(bus_.get(), request.get(), 0, &error, Out(reply));
        }
        if (result >= 0)
            return reply;
        if (sd_bus_is_open(bus_.get()) <= 0)
            throw no_bus(session_, -result);
        if (start || !is_absent(error))
            throw no_answer(session_, start, error, -result);
        // The bus is never told that a service failed to start, and would keep us waiting.
        check_configuration();
    }
}

std::string how_to_join() {
    const passwd* user = getpwuid(geteuid());
    return fmt::format("sudo usermod -aG gestures {}", user ? user->pw_name : "USER");
}

} // namespace gestured::ctl
