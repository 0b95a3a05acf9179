// ConExp's .cex: XML with contexts, each a list of attributes and a list of objects that refer to
// them. Expat parses it.

#include <expat.h>
#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "querist/formats/tables/grid.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

std::string xml_attribute(const char** attributes, std::string_view name) {
  for (; *attributes != nullptr; attributes += 2) {
    if (name == *attributes) return std::string(trimmed(attributes[1]));
  }
  return "";
}

class ConexpReader {
 public:
  ConexpReader(const std::string& source, std::size_t wanted)
      : parser_(XML_ParserCreate("UTF-8"), XML_ParserFree),
        grid_{.source = source},
        wanted_(wanted) {}

  Grid read(std::string_view text) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          guarded(self, [&](ConexpReader& reader) { reader.open(name, attributes); });
        },
        [](void* self, const char* /*name*/) {
          guarded(self, [](ConexpReader& reader) { reader.close(); });
        });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* characters, int size) {
      guarded(self, [&](ConexpReader& reader) {
        reader.take({characters, static_cast<std::size_t>(size)});
      });
    });
    constexpr std::size_t kChunk = 1 << 20;
    // Editors leave blank lines above the declaration, which XML forbids.
    skipped_lines_ = std::min(text.find_first_not_of('\n'), text.size());
    text.remove_prefix(skipped_lines_);
    for (bool is_last = false; !is_last;) {
      const std::string_view chunk = text.substr(0, kChunk);
      text.remove_prefix(chunk.size());
      is_last = text.empty();
      const auto status =
          XML_Parse(parser_.get(), chunk.data(), static_cast<int>(chunk.size()), is_last ? 1 : 0);
      if (failure_) std::rethrow_exception(failure_);
      if (status != XML_STATUS_OK) {
        fail(fmt::format("this is not sound XML: {}",
                         XML_ErrorString(XML_GetErrorCode(parser_.get()))));
      }
    }
    return std::move(grid_);
  }

  [[nodiscard]] std::size_t contexts() const { return contexts_; }

 private:
  static constexpr std::string_view kContext = "/ConceptualSystem/Contexts/Context";

  /// No exception may pass through Expat's C code.
  template <typename Step>
  static void guarded(void* self, Step step) {
    ConexpReader& reader = *static_cast<ConexpReader*>(self);
    if (reader.failure_) return;
    try {
      step(reader);
    } catch (...) {
      reader.failure_ = std::current_exception();
      XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
  }

  [[nodiscard]] std::size_t line() const {
    return XML_GetCurrentLineNumber(parser_.get()) + skipped_lines_;
  }
  [[noreturn]] void fail(std::string_view cause) const { fail_at(grid_.source, line(), cause); }

  /// Whether the open element is `below` the wanted context.
  [[nodiscard]] bool is_at(std::string_view below) const {
    return contexts_ == wanted_ && path_.starts_with(kContext) &&
           std::string_view(path_).substr(kContext.size()) == below;
  }

  void open(std::string_view name, const char** attributes) {
    if (path_.empty() && name != "ConceptualSystem") {
      fail("expected ConExp's <ConceptualSystem>, but this XML is of another kind");
    }
    path_.append("/").append(name);
    if (path_ == kContext) ++contexts_;
    if (is_at("")) {
      const std::string type = xml_attribute(attributes, "Type");
      if (!is_one_of(type, {"", "binary"}))
        fail("this context is of the type " + shown(type) + ", not Binary");
    } else if (is_at("/Attributes/Attribute")) {
      if (grid_.rows > 0) fail("the attributes must come before the objects");
      if (!places_.emplace(xml_attribute(attributes, "Identifier"), places_.size()).second) {
        fail("two attributes have this Identifier");
      }
      name_.clear();
    } else if (is_at("/Objects/Object")) {
      crosses_.assign(grid_.columns.size(), false);
      name_.clear();
    } else if (name == "HasAttribute" && is_at("/Objects/Object/Intent/HasAttribute")) {
      const std::string identifier = xml_attribute(attributes, "AttributeIdentifier");
      const auto place = places_.find(identifier);
      if (place == places_.end()) fail("no attribute has the Identifier " + shown(identifier));
      crosses_[place->second] = true;
    }
  }

  void take(std::string_view characters) {
    if (is_at("/Attributes/Attribute/Name") || is_at("/Objects/Object/Name")) name_ += characters;
  }

  void close() {
    if (is_at("/Attributes/Attribute")) {
      const std::string name(trimmed(name_));
      if (name.empty()) fail("this attribute has no <Name>");
      if (!names_.insert(name).second) fail("two attributes are named " + shown(name));
      check_limit(names_.size(), limits::kFeatures, "features", grid_.source, line());
      grid_.columns.push_back(Column::of_crosses(name));
    } else if (is_at("/Objects/Object")) {
      check_cells(++grid_.rows, crosses_.size(), grid_.source, line());
      grid_.row_names.push_back(trimmed(name_));
      for (std::size_t i = 0; i < crosses_.size(); ++i)
        grid_.columns[i].codes.push_back(crosses_[i] ? 1 : 0);
    }
    path_.resize(path_.rfind('/'));
  }

  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_;
  std::exception_ptr failure_;
  Grid grid_;
  std::size_t wanted_;
  std::size_t contexts_ = 0;
  std::size_t skipped_lines_ = 0;
  std::string path_;  ///< Of the open element.
  std::string name_;
  std::vector<bool> crosses_;
  std::unordered_map<std::string, std::size_t> places_;
  std::unordered_set<std::string> names_;
};

}  // namespace

Grid conexp_grid(std::string_view text, const std::string& source,
                 const std::optional<std::string>& context) {
  const std::size_t wanted = context ? number_in<std::size_t>(*context).value_or(0) : 1;
  if (wanted == 0) fail_at(source, 0, "--sheet takes the number of a context here, from 1");
  ConexpReader reader(source, wanted);
  Grid grid = reader.read(text);
  if (reader.contexts() == 0) fail_at(source, 0, "this ConExp file has no context");
  const std::string held = "this ConExp file has " + counted(reader.contexts(), "context");
  if (wanted > reader.contexts()) fail_at(source, 0, held + ", fewer than --sheet says");
  if (!context && reader.contexts() > 1) {
    warn_at(source, 0, held + ", and the first was read; --sheet 2 reads the second");
  }
  return grid;
}

}  // namespace querist::tables
