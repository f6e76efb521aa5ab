#include "client/gesturectl/files/output_file.hpp"
#include "client/gesturectl/files/recording_file.hpp"
#include "client/gesturectl/panels/device_entry.hpp"
#include "daemon/engine/recordings/formats.hpp"

namespace gestured::ctl {
namespace {

class ConvertVerb : public Verb {
public:
    Usage usage() override {
        return {"convert",
                "Turn a recording into evemu's format, for gestured --replay",
                {recording_argument(path_),
                 {"OUTPUT", &output_, "A new file; by default standard output"},
                 recorded_device_argument(device_)},
                "gesturectl convert libinput.yml swipe.evemu\n"
                "gesturectl convert evtest.log > swipe.evemu"};
    }

    int run(const Globals&) override {
        constexpr std::size_t batch_bytes = 1 << 18;
        RecordingFile recording(path_, device_);
        OutputFile output(output_.value_or("-"), OutputFile::Replaces::nothing,
                          OutputFile::Readers::owner);
        std::string text;
        const auto flush = [&] {
            output.write(text);
            text.clear();
        };
        const Description& description = recording.read_description();
        note_lost_calibration(description);
        append_evemu(text, description);
        while (const RawEvent* event = recording.next(flush)) {
            append_evemu(text, *event);
            if (text.size() >= batch_bytes)
                flush();
        }
        flush();
        output.commit();
        return 0;
    }

private:
    std::string path_;
    std::optional<std::string> output_;
    std::optional<std::string> device_;
};

const Offered<ConvertVerb> convert_verb;

} // namespace
} // namespace gestured::ctl
