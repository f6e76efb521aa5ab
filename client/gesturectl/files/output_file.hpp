#pragma once

#include "protocol/base/handle.hpp"

#include <sys/types.h>

#include <string>
#include <string_view>

namespace gestured::ctl {

/// The one way to write a file: whole, or not at all. What is written goes to a hidden file beside
/// it, which takes its name at `commit` and is removed on any failure or at Ctrl-C. "-" is standard
/// output. Make it before the work starts, so that a bad name is refused at once; there is only one
/// at a time.
class OutputFile {
public:
    /// What the name may already hold.
    enum class Replaces { nothing, svg, anything };
    enum class Readers {
        owner,    ///< For touch positions. Under sudo, that is the user who typed the command.
        usual,    ///< Those of the file that it replaces, or else as the umask says
        everyone, ///< Likewise, but a new file is for all to read, as the daemon must
    };

    OutputFile(std::string path, Replaces replaces, Readers readers);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// Before reading the file to change it: waits for any other run that is doing so.
    void lock();
    /// Unbuffered. After `commit` it appends all of `text` or, if it throws, none.
    void write(std::string_view text);
    void commit();

private:
    void check_replaceable() const;
    void create_draft(const std::string& folder);
    void give_to_sudo_user(const std::string& folder) const;
    [[noreturn]] void fail() const;

    std::string path_; ///< As the user gave it
    Replaces replaces_;
    std::string target_; ///< With links followed
    std::string draft_;  ///< Empty once committed, and for a pipe or a device
    Fd fd_;
    Fd locked_folder_;
    off_t size_ = 0;
};

/// For a file whose place is ours to choose. A failure is left for OutputFile to report.
void make_folder_for(const std::string& path);

} // namespace gestured::ctl
