#pragma once

#include "daemon/access/seats.hpp"
#include "daemon/access/user_database.hpp"
#include "protocol/model/status.hpp"

#include <gestured/options.hpp>

namespace gestured {

/// What a user may ask for, as far as the user database has confirmed it.
struct Rights {
    Access access = Access::shortcuts;
    std::string user_name = "USER";
    bool complete = false; ///< Otherwise the database failed, or has not answered

    /// Why these options are not allowed at all, with what to type.
    std::optional<std::string> refusal(const Options& options) const;
};

/// Decides who may listen, to what, and when: the table in docs/access.md. It never waits.
class AccessPolicy {
public:
    /// For the system bus; on a session bus everyone is the user, and is trusted. `on_change` is
    /// called when `obstacle` may have a new answer.
    void guard(sd_bus* system_bus, std::function<void()> on_change);

    void trust(std::vector<std::string> user_names) { trusted_users_ = std::move(user_names); }
    /// Each user, as `obstacle` is next asked about them.
    void look_everyone_up_again();

    /// Asks the user database afresh, so that joining the group needs no new login. It calls back
    /// once: perhaps at once, and within seconds even if there is no answer.
    void look_up(uid_t user, std::function<void(const Rights&)> callback);

    /// Why `user` may not hear a device on `seat` now, if there is a reason.
    Suspension obstacle(uid_t user, bool wants_positions, const std::string& seat);

private:
    /// An answer is put in doubt, and then forgotten unless a new one has replaced it.
    struct Answer {
        Account account;
        bool doubted = false;
        std::optional<Time> next_step;

        void doubt();
    };

    struct Question {
        Time overdue;
        bool outdated = false; ///< It was asked before a reload
        std::vector<std::function<void(const Rights&)>> callbacks;
    };

    bool is_exempt(uid_t user) const { return !seats_ || user == 0; }
    Access access_of(const Account& account) const;
    Question& ask(uid_t user);
    void answered(uid_t user, const Account& account);
    void seat_changed();
    void time_passed();
    void set_timer();

    std::function<void()> on_change_;
    std::vector<std::string> trusted_users_;
    std::map<uid_t, Answer> answers_;
    std::map<uid_t, Question> questions_;
    std::optional<UserDatabase> database_;
    std::optional<Timer> timer_;
    std::optional<Seats> seats_;
};

} // namespace gestured
