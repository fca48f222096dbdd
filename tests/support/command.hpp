#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace hopsort::testing {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// A test with a folder of its own, in which it can run the built programs through the shell.
class FolderTest : public ::testing::Test {
 protected:
  void SetUp() override {
    std::string name = ::testing::TempDir() + "hopsort-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string path(const std::string& name) const { return folder_ / name; }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& content) const {
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
  }

  std::string read(const std::string& name) const {
    std::ostringstream content;
    content << std::ifstream(path(name), std::ios::binary).rdbuf();
    return content.str();
  }

  /// Runs a shell command, such as "hopsort sort --topology psen:4", in the folder.
  Outcome run(const std::string& command) const {
    const std::string programs = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    const std::string line = "cd '" + folder_.string() + "' && PATH='" + programs + "':$PATH && (" + command +
                             ") >.out 2>.err </dev/null";
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): as a user types it
    return {WEXITSTATUS(status), read(".out"), read(".err")};
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace hopsort::testing
