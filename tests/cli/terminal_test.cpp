#include <gmock/gmock.h>
#include <poll.h>
#include <pty.h>

#include <array>
#include <csignal>

#include "host/io/descriptor.hpp"
#include "tests/support/command.hpp"

namespace hopsort {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Terminal : public testing::FolderTest {
 protected:
  /// Runs hopsort on a terminal, and types Ctrl-C once that shows `cue`. The status is waitpid's.
  testing::Outcome run_on_terminal(const std::string& arguments, const std::string& cue) {
    constexpr int kPatienceInMilliseconds = 60'000;
    const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("hopsort");
    const std::string line = "cd '" + path("") + "' && exec '" + program + "' " + arguments;
    int master = -1;
    const pid_t child = forkpty(&master, nullptr, nullptr, nullptr);
    if (child == 0) {
      std::signal(SIGINT, SIG_DFL);
      execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
      _exit(127);
    }
    testing::Outcome outcome{};
    {
      const Descriptor terminal(master);
      bool has_typed = false;
      std::array<char, 4096> piece{};
      pollfd readable{.fd = master, .events = POLLIN};
      while (poll(&readable, 1, kPatienceInMilliseconds) == 1) {
        const ssize_t count = ::read(master, piece.data(), piece.size());
        if (count <= 0) break;
        outcome.out.append(piece.data(), count);
        if (!has_typed && outcome.out.contains(cue)) has_typed = ::write(master, "\3", 1) == 1;
      }
      waitpid(child, &outcome.status, 0);
    }
    return outcome;
  }
};

TEST_F(Terminal, ShowsTheTimeLeftAndStopsCleanlyAtCtrlC) {
  write("old.html", "old");
  // Each would take minutes.
  for (const char* arguments :
       {"sort --topology hypercube:19 --network transposition --backend cpu --output new.txt",
        "compare ring:3000..6000"}) {
    const auto outcome = run_on_terminal(std::string(arguments) + " --html old.html", " left");
    EXPECT_TRUE(WIFSIGNALED(outcome.status) && WTERMSIG(outcome.status) == SIGINT) << outcome.out;
    EXPECT_THAT(outcome.out, ::testing::ContainsRegex("\\] +[0-9]+%, about [0-9.]+ (s|min|h) left"));
    EXPECT_THAT(outcome.out.substr(outcome.out.rfind(" left")), HasSubstr("\r\033[K"));
    EXPECT_EQ(read("old.html"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path("")), {}), 1);
  }
}

TEST_F(Terminal, ShowsNoProgressForAQuickJobOrInAFile) {
  EXPECT_THAT(run_on_terminal("topology ring:4", " left").out,
              ::testing::AllOf(HasSubstr("diameter"), Not(HasSubstr("\033"))));
  const auto outcome = run("(sleep 1.3; seq 4) | hopsort sort /dev/stdin --topology ring:4");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Terminal, HelpHasExamples) {
  for (const std::string command : {"", "sort", "compare", "topology", "network", "reproduce"}) {
    const auto outcome = run("hopsort " + command + " --help");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("Examples:\n  hopsort " + command));
  }
}

TEST_F(Terminal, AMistypedWordGetsTheValidOnes) {
  for (const auto& [arguments, answer] : std::vector<std::pair<std::string, std::string>>{
           {"", "a command is missing; the commands are sort, compare, "},
           {"srot --topology psen:4", "unknown command 'srot'; the commands are sort, compare, "},
           {"sort --topolgy psen:4",
            "unknown option '--topolgy'; the options of sort are --help, --topology, "},
           {"compare psen:4 --cvs", "--json, --csv, --html"},
           {"sort", "--topology is required"},
           {"sort --topology psen:4 --schedule moving", "{stationary,migrating}"},
           {"sort --topology cube:4", "the forms are hypercube:n, rdn:k:BASE"}}) {
    const auto outcome = run("hopsort " + arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(answer));
  }
}

}  // namespace
}  // namespace hopsort
