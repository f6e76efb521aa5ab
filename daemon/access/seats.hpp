#pragma once

#include "protocol/model/notice.hpp"
#include "protocol/wire/bus_calls.hpp"

#include <systemd/sd-login.h>

#include <map>

namespace gestured {

/// Follows, through logind, whose each seat is and whether it is locked. Whatever is not known
/// counts against the subscriber.
class Seats {
public:
    Seats(sd_bus* bus, std::function<void()> on_change);

    /// Why `user` may not hear this seat's devices now, if there is a reason.
    Suspension obstacle(const std::string& seat, uid_t user);

private:
    class Seat {
    public:
        Seat(Seats& seats, std::string name) : seats_(seats), name_(std::move(name)) {}

        /// Looks for a change of session, or for what could not be read last time.
        void refresh();
        void lose_logind();
        bool awaits_logind() const { return query_ != nullptr; }
        Suspension obstacle(uid_t user) const;

    private:
        void ask_about_session();
        void session_answered(sd_bus_message* reply);
        void session_changed(sd_bus_message* signal);
        void read_properties(sd_bus_message* properties);

        Seats& seats_;
        std::string name_;
        std::string session_;
        std::optional<uid_t> user_;
        /// A greeter or a lock screen with a session of its own is somebody else, whatever its uid.
        bool is_users_ = false;
        bool locked_ = true;
        Suspension state_ = Suspension::no_logind; ///< For `user_`
        std::string logind_;                       ///< Its unique name, once it has answered
        SlotHandle match_;
        SlotHandle query_;
    };

    Seat& seat(const std::string& name);
    void watch_sessions();
    void refresh();
    void logind_changed(bool running);
    void look_again();
    void look_again_later();

    sd_bus* bus_;
    std::function<void()> on_change_;
    std::map<std::string, Seat, std::less<>> seats_;
    Handle<sd_login_monitor, sd_login_monitor_unref> monitor_;
    std::optional<IoWatch> monitor_watch_;
    NameWatch logind_watch_;
    Timer retry_;
};

} // namespace gestured
