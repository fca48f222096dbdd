#include "tests/report/browser.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <stdexcept>

namespace hopsort::testing {
namespace {

using Json = nlohmann::json;

constexpr int kPatienceInMilliseconds = 120'000;

/// The read end and the write end, on numbers that leave 3 and 4 free for the browser.
std::pair<Descriptor, Descriptor> make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  const auto raised = [](const Descriptor& end) { return Descriptor(fcntl(end.get(), F_DUPFD_CLOEXEC, 5)); };
  return {raised(Descriptor(ends[0])), raised(Descriptor(ends[1]))};
}

}  // namespace

Browser::Browser(const std::string& folder) {
  std::signal(SIGPIPE, SIG_IGN);
  {
    auto [its_requests, requests] = make_pipe();
    auto [replies, its_replies] = make_pipe();
    const std::string profile = "--user-data-dir=" + folder;
    process_ = fork();
    if (process_ == 0) {
      dup2(its_requests.get(), 3);
      dup2(its_replies.get(), 4);
      dup2(::open("/dev/null", O_WRONLY), STDERR_FILENO);
      // The sandbox refuses to start as root, and the browser sees only our own pages: no name resolves.
      execlp("chromium", "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
             "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe", profile.c_str(),
             "about:blank", nullptr);
      _exit(1);
    }
    requests_ = std::move(requests);
    replies_ = std::move(replies);
  }
  const Json tab = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
  session_ = call("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}}).at("sessionId");
  for (const char* method : {"Runtime.enable", "Log.enable", "Network.enable", "Page.enable"}) call(method);
}

Browser::~Browser() {
  constexpr std::string_view kClose = R"({"id":0,"method":"Browser.close"})";
  std::ignore = write(requests_.get(), kClose.data(), kClose.size() + 1);
  waitpid(process_, nullptr, 0);
}

void Browser::open(const std::string& path) {
  address_ = "file://" + path;
  const Json outcome = call("Page.navigate", {{"url", address_}});
  if (outcome.contains("errorText")) throw std::runtime_error(path + ": " + outcome.dump());
  while (evaluate("location.href + document.readyState") != address_ + "complete") {
  }
}

Json Browser::evaluate(const std::string& expression) {
  const Json reply =
      call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
  if (reply.contains("exceptionDetails")) throw std::runtime_error(expression + ": " + reply.dump());
  return reply.at("result").value("value", Json());
}

void Browser::press(const std::string& key) {
  for (const char* type : {"keyDown", "keyUp"})
    call("Input.dispatchKeyEvent", {{"type", type}, {"key", key}});
}

Json Browser::call(const std::string& method, const Json& parameters) {
  Json request = {{"id", ++last_id_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) request["sessionId"] = session_;
  const std::string text = request.dump();
  // A message ends with a zero byte. If the browser is gone, receive() says so.
  std::ignore = write(requests_.get(), text.c_str(), text.size() + 1);
  while (true) {
    const Json message = receive();
    if (message.value("id", 0) == last_id_) {
      if (!message.contains("result")) throw std::runtime_error(method + ": " + message.dump());
      return message.at("result");
    }
    const std::string event = message.value("method", "");
    if (event == "Runtime.exceptionThrown" || event == "Runtime.consoleAPICalled" ||
        event == "Log.entryAdded" ||
        (event == "Network.requestWillBeSent" && message.at("params").at("request").at("url") != address_)) {
      complaints_.push_back(message.dump());
    }
  }
}

Json Browser::receive() {
  while (!unread_.contains('\0')) {
    std::array<char, 1 << 16> piece{};
    pollfd readable{.fd = replies_.get(), .events = POLLIN};
    const ssize_t count = poll(&readable, 1, kPatienceInMilliseconds) == 1
                              ? read(replies_.get(), piece.data(), piece.size())
                              : 0;
    if (count <= 0) {
      kill(process_, SIGKILL);
      throw std::runtime_error("chromium does not answer; is it installed?");
    }
    unread_.append(piece.data(), count);
  }
  const std::size_t end = unread_.find('\0');
  Json message = Json::parse(unread_.substr(0, end));
  unread_.erase(0, end + 1);
  return message;
}

}  // namespace hopsort::testing
