#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <set>

#include <hopsort/error.hpp>
#include <hopsort/files.hpp>

#include "host/io/descriptor.hpp"
#include "tests/support/command.hpp"

namespace hopsort {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

void save(const std::string& path, const std::string& content) {
  OutputFile file(path);
  file.write(content);
  file.commit();
}

class Output : public testing::FolderTest {
 protected:
  std::set<std::string> names() const {
    std::set<std::string> found;
    for (const auto& entry : fs::directory_iterator(path(""))) found.insert(entry.path().filename());
    return found;
  }

  /// Runs `job` in a child process, and returns its wait status.
  static int in_child(const std::function<void()>& job) {
    const pid_t child = fork();
    if (child == 0) {
      try {
        job();
      } catch (const Error&) {
        _exit(2);
      }
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status;
  }

  const std::string large_ = std::string(200000, 'x');
};

TEST_F(Output, ReplacesAFileOnlyOnCommitAndKeepsItsPermissions) {
  fs::permissions(write("out", "old"), fs::perms{0640});
  OutputFile(path("out")).write(large_);
  OutputFile file(path("out"));
  file.write("a");
  file.write(large_);
  file.write("b");
  EXPECT_EQ(read("out"), "old");
  file.commit();
  EXPECT_EQ(read("out"), "a" + large_ + "b");
  EXPECT_EQ(fs::status(path("out")).permissions(), fs::perms{0640});
  EXPECT_THAT(names(), ElementsAre("out"));
  EXPECT_THROW(file.write("c"), Error);
}

TEST_F(Output, AKilledOrFailedRunLeavesNothingBehind) {
  write("out", "old");
  const int killed = in_child([&] {
    OutputFile file(path("out"));
    file.write(large_);
    raise(SIGKILL);
  });
  EXPECT_TRUE(WIFSIGNALED(killed));
  const int failed = in_child([&] {
    std::signal(SIGXFSZ, SIG_IGN);
    const rlimit limit{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &limit);
    save(path("out"), large_);
  });
  EXPECT_EQ(WEXITSTATUS(failed), 2);
  EXPECT_EQ(read("out"), "old");
  EXPECT_THAT(names(), ElementsAre("out"));
}

TEST_F(Output, WritesThroughLinksPipesAndDescriptors) {
  fs::create_symlink("target", path("link"));
  save(path("link"), "new");
  save(path("link"), "newer");
  EXPECT_TRUE(fs::is_symlink(path("link")));
  EXPECT_EQ(read("target"), "newer");

  const Descriptor appended(open(path("target").c_str(), O_WRONLY | O_APPEND));
  save("/dev/fd/" + std::to_string(appended.get()), " still");
  EXPECT_EQ(read("target"), "newer still");

  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  const Descriptor pipe(open(path("pipe").c_str(), O_RDONLY | O_NONBLOCK));
  save(path("pipe"), "7\n");
  std::string received(8, ' ');
  EXPECT_EQ(::read(pipe.get(), received.data(), received.size()), 2);

  save("/dev/null", large_);
  EXPECT_TRUE(fs::is_character_file("/dev/null"));
  EXPECT_TRUE(OutputFile("/dev/stdout").is_standard_output());
  EXPECT_FALSE(OutputFile("/dev/stderr").is_standard_output());
}

TEST_F(Output, FailuresNameTheCause) {
  EXPECT_THAT([&] { OutputFile file(path("no/out")); }, ThrowsMessage<Error>(HasSubstr("No such file")));
  EXPECT_THAT([&] { OutputFile file(path("no/")); }, ThrowsMessage<Error>(HasSubstr("No such file")));
  EXPECT_THAT([&] { OutputFile file(path("")); }, ThrowsMessage<Error>(HasSubstr("Is a directory")));
  EXPECT_THAT([&] { save("/dev/full", "1"); }, ThrowsMessage<Error>(HasSubstr("No space left")));
  EXPECT_THAT([&] { read_keys(path("none")); }, ThrowsMessage<Error>(HasSubstr("none: No such file")));
  EXPECT_THAT([&] { read_keys(path("")); }, ThrowsMessage<Error>(HasSubstr("Is a directory")));
}

}  // namespace
}  // namespace hopsort
