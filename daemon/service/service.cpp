#include "daemon/service/service.hpp"

#include "daemon/engine/config/config.hpp"
#include "daemon/service/bus_object.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/input_loop.hpp"
#include "protocol/base/log.hpp"

#include <systemd/sd-daemon.h>

#include <csignal>
#include <cstring>

namespace gestured {
namespace {

BusHandle connect_to_bus(sd_event* loop, bool session) {
    BusHandle bus;
    const int result = session ? sd_bus_open_user(Out(bus)) : sd_bus_open_system(Out(bus));
    if (result < 0)
        throw std::runtime_error(
            session ? fmt::format("cannot connect to the session bus: {}; start one with "
                                  "dbus-run-session",
                                  result == -ENOMEDIUM ? "there is none" : std::strerror(-result))
                    : fmt::format("cannot connect to the system bus: {}; run 'sudo systemctl "
                                  "start dbus', or use --session",
                                  std::strerror(-result)));
    check(sd_bus_attach_event(bus.get(), loop, SD_EVENT_PRIORITY_NORMAL), "cannot use the bus");
    // systemd starts us again, on the new bus.
    check(sd_bus_set_exit_on_disconnect(bus.get(), true), "cannot use the bus");
    check(sd_bus_set_close_on_exit(bus.get(), false), "cannot use the bus");
    return bus;
}

void take_name(sd_bus* bus) {
    const int result = sd_bus_request_name(bus, bus_name, 0);
    if (result == -EEXIST)
        throw std::runtime_error("gestured is already running on this bus; stop it first, for "
                                 "example with 'sudo systemctl stop gestured'");
    if (result == -EACCES)
        throw std::runtime_error(fmt::format(
            "the bus does not let this user own {}; install gestured and run 'sudo systemctl "
            "start gestured', or use --session",
            bus_name));
    check(result, "cannot take the bus name");
}

std::unique_ptr<Source> open_source(InputLoop& loop, Hub& hub, const Config& config,
                                    const Invocation& invocation) {
    if (!invocation.replay)
        return open_hardware(loop, hub, config);
    if (*invocation.replay == "-")
        return open_live_replay(loop, hub, config);
    return open_replay(loop, hub, config, *invocation.replay, invocation.loop);
}

void reload(const Invocation& invocation, LoadedConfig& loaded, AccessPolicy& policy, Hub& hub) {
    sd_notify(0, "RELOADING=1");
    try {
        loaded.config = load_config(invocation.config);
        loaded.refusal.reset();
    } catch (const std::exception& error) {
        loaded.refusal = error.what();
        log_line(LOG_ERR, fmt::format("{}; keeping the old settings", error.what()));
    }
    policy.trust(loaded.config.trusted_users);
    policy.look_everyone_up_again();
    hub.review_access();
    if (!loaded.refusal) {
        hub.source().configure(loaded.config);
        hub.forget_missing_panels();
        log_line(LOG_INFO, "Reloaded");
    }
    sd_notify(0, "READY=1");
}

} // namespace

int serve(const Invocation& invocation) {
    LoadedConfig loaded{invocation.config.value_or(default_config_path),
                        load_config(invocation.config)};
    InputLoop loop;
    const auto stop = [&] { sd_event_exit(loop.get(), EXIT_SUCCESS); };
    const SignalWatch terminate(loop.get(), SIGTERM, stop);
    const SignalWatch interrupt(loop.get(), SIGINT, stop);
    // A closed standard error must not end the service.
    std::signal(SIGPIPE, SIG_IGN);

    const BusHandle bus = connect_to_bus(loop.get(), invocation.session);
    AccessPolicy policy;
    Hub hub(loop.get(), policy);
    SignalWatch hang_up(loop.get(), SIGHUP, [&] { reload(invocation, loaded, policy, hub); });
    hang_up.set_priority(SD_EVENT_PRIORITY_IMPORTANT);
    policy.trust(loaded.config.trusted_users);
    if (!invocation.session)
        policy.guard(bus.get(), [&] { hub.review_access(); });
    hub.attach(open_source(loop, hub, loaded.config, invocation));

    BusObject object(bus.get(), hub, policy, loaded);
    take_name(bus.get());
    object.announce_devices();
    check(sd_event_set_watchdog(loop.get(), true), "cannot start the watchdog");
    sd_notify(0, "READY=1");
    log_line(LOG_INFO, "Ready");

    const int status = loop.run();
    sd_notify(0, "STOPPING=1");
    if (sd_bus_is_open(bus.get()) <= 0)
        throw std::runtime_error("lost the connection to the bus");
    hub.interrupt_all();
    sd_bus_flush(bus.get());
    return status;
}

} // namespace gestured
