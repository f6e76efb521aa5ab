#include "daemon/access/seats.hpp"

#include "protocol/wire/dict.hpp"

#include <cstdlib>

namespace gestured {
namespace {

constexpr const char* logind_name = "org.freedesktop.login1";
constexpr const char* session_interface = "org.freedesktop.login1.Session";
constexpr const char* properties_interface = "org.freedesktop.DBus.Properties";

constexpr Duration first_answer_patience = std::chrono::seconds(2);
constexpr Duration logind_retry_delay = std::chrono::seconds(1);

using CString = Handle<char, std::free>;

} // namespace

Seats::Seats(sd_bus* bus, std::function<void()> on_change)
    : bus_(bus), on_change_([] {}),
      logind_watch_(bus, logind_name, [this](bool running) { logind_changed(running); }),
      retry_(sd_bus_get_event(bus), [this] { look_again(); }) {
    watch_sessions();

    // Otherwise the client that activated us would begin with a suspension.
    const Seat& first = seat("seat0");
    const Time give_up = monotonic_now() + first_answer_patience;
    while (first.awaits_logind() && monotonic_now() < give_up)
        if (check(sd_bus_process(bus, nullptr), "cannot read from the bus") == 0)
            sd_bus_wait(bus, first_answer_patience.count() / 10);
    on_change_ = std::move(on_change);
}

Suspension Seats::obstacle(const std::string& seat_name, uid_t user) {
    return seat(seat_name).obstacle(user);
}

Seats::Seat& Seats::seat(const std::string& name) {
    const auto [entry, added] = seats_.try_emplace(name, *this, name);
    if (added)
        entry->second.refresh();
    return entry->second;
}

void Seats::watch_sessions() {
    if (monitor_)
        return;
    if (const int result = sd_login_monitor_new("seat", Out(monitor_)); result < 0) {
        // logind makes the directories as it starts, which we will hear of.
        if (result != -ENOENT)
            look_again_later();
        return;
    }
    monitor_watch_.emplace(sd_bus_get_event(bus_), sd_login_monitor_get_fd(monitor_.get()), EPOLLIN,
                           [this] {
                               sd_login_monitor_flush(monitor_.get());
                               refresh();
                           });
    // Ahead of the next user's touches.
    monitor_watch_->set_priority(SD_EVENT_PRIORITY_IMPORTANT);
}

void Seats::refresh() {
    for (auto& [name, seat] : seats_)
        seat.refresh();
    on_change_();
}

void Seats::logind_changed(bool running) {
    for (auto& [name, seat] : seats_)
        seat.lose_logind();
    if (running)
        look_again();
    else
        on_change_();
}

void Seats::look_again() {
    watch_sessions();
    refresh();
}

void Seats::look_again_later() {
    retry_.set(monotonic_now() + logind_retry_delay);
}

void Seats::Seat::refresh() {
    CString session;
    uid_t user = 0;
    const int result = sd_seat_get_active(name_.c_str(), Out(session), &user);
    if (result >= 0 && session_ == session.get() && state_ != Suspension::no_logind)
        return;

    lose_logind();
    session_ = result >= 0 ? session.get() : "";
    if (!seats_.monitor_ || (result == -ENXIO && name_ == "seat0"))
        return;
    if (result < 0 && result != -ENODATA && result != -ENXIO) {
        seats_.look_again_later();
        return;
    }
    state_ = Suspension::inactive;
    if (result >= 0) {
        user_ = user;
        ask_about_session();
    }
}

void Seats::Seat::lose_logind() {
    state_ = Suspension::no_logind;
    user_.reset();
    is_users_ = false;
    locked_ = true;
    logind_.clear();
    match_.reset();
    query_.reset();
}

Suspension Seats::Seat::obstacle(uid_t user) const {
    return user == user_ || state_ == Suspension::no_logind ? state_ : Suspension::inactive;
}

/// LockedHint exists only on the bus. The class is asked there too, because logind writes the
/// seat's file before a new session's.
void Seats::Seat::ask_about_session() {
    CString path;
    check(sd_bus_path_encode("/org/freedesktop/login1/session", session_.c_str(), Out(path)),
          "cannot name a session");
    check(sd_bus_match_signal_async(seats_.bus_, Out(match_), logind_name, path.get(),
                                    properties_interface, "PropertiesChanged",
                                    call_member<Seat, &Seat::session_changed>, nullptr, this),
          "cannot watch a session");

    MessageHandle call;
    check(sd_bus_message_new_method_call(seats_.bus_, Out(call), logind_name, path.get(),
                                         properties_interface, "GetAll"),
          "cannot ask logind");
    check(sd_bus_message_append(call.get(), "s", session_interface), "cannot ask logind");
    check(sd_bus_message_set_auto_start(call.get(), false), "cannot ask logind");
    check(sd_bus_call_async(seats_.bus_, Out(query_), call.get(),
                            call_member<Seat, &Seat::session_answered>, this, 0),
          "cannot ask logind");
}

void Seats::Seat::session_answered(sd_bus_message* reply) {
    query_.reset();
    state_ = Suspension::no_logind;
    if (const sd_bus_error* error = sd_bus_message_get_error(reply)) {
        // If it is not running, we will hear when it starts.
        if (sd_bus_error_has_names(error, SD_BUS_ERROR_SERVICE_UNKNOWN,
                                   SD_BUS_ERROR_NAME_HAS_NO_OWNER) == 0)
            seats_.look_again_later();
    } else {
        logind_ = sd_bus_message_get_sender(reply);
        read_properties(reply);
    }
    seats_.on_change_();
}

void Seats::Seat::session_changed(sd_bus_message* signal) {
    if (!is_from(signal, logind_) || sd_bus_message_skip(signal, "s") < 0)
        return;
    const Suspension before = state_;
    read_properties(signal);
    if (state_ != before)
        seats_.on_change_();
}

void Seats::Seat::read_properties(sd_bus_message* properties) {
    BusValue(properties, "session").each_entry(SIZE_MAX, [&](BusValue& value) {
        if (value.key() == "LockedHint")
            locked_ = value.boolean();
        else if (value.key() == "Class")
            is_users_ = value.string().starts_with("user");
    });
    if (!is_users_)
        state_ = Suspension::inactive;
    else
        state_ = locked_ ? Suspension::locked : Suspension::none;
}

} // namespace gestured
