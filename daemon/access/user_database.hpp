#pragma once

#include "protocol/base/loop.hpp"

#include <sys/types.h>

#include <deque>
#include <string>
#include <vector>

namespace gestured {

inline constexpr const char* group_name = "gestures";

/// What the user database says of one user.
struct Account {
    std::string name = "USER";
    std::string trusted_as; ///< The first of the trusted names that is this user's, if any
    bool member = false;    ///< Of `group_name`. It is not asked of a trusted user
    bool complete = true;   ///< False if a look-up failed, so that there may be more to grant
};

/// Looks users up, each on a thread that lasts no longer, since a directory server may take
/// seconds. These threads touch nothing else of the daemon's.
class UserDatabase {
public:
    /// Called from the event loop, once for each `ask`.
    using Answered = std::function<void(uid_t, const Account&)>;

    UserDatabase(sd_event* loop, Answered answered);

    void ask(uid_t user, std::vector<std::string> trusted_names);

private:
    struct Question {
        uid_t user;
        std::vector<std::string> trusted_names;
    };
    struct Answers;

    void start_threads();
    void collect();

    Answered answered_;
    std::deque<Question> waiting_;
    unsigned threads_ = 0;
    std::shared_ptr<Answers> answers_; ///< A thread that hangs may outlive us
    IoWatch watch_;
};

} // namespace gestured
