#include <filesystem>

#include "querist/formats/spelling.h"
#include "querist/system/encoding.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"
#include "samples.h"

namespace querist::testing {
namespace {

using namespace std::string_literals;

TEST(Decoding, GivesTheSameTextForEveryMarkAndLineEnd) {
  for (const std::string& bytes :
       {"é€\nb\n"s, "\xef\xbb\xbfé€\r\nb\r\n"s, "é€\rb\r"s, "é€\r\r\nb\n\x1a"s,
        "\xff\xfe\xe9\0\xac\x20\r\0\n\0b\0\n\0"s, "\xfe\xff\0\xe9\x20\xac\0\n\0b\0\n"s}) {
    EXPECT_EQ(reread(bytes), "é€\nb\n") << printable(bytes);
  }
  EXPECT_EQ(reread("\xff\xfe\0\0\x16\x04\0\0"s), "Ж");
  EXPECT_EQ(reread("\xef\xbb\xbf"), "");
}

TEST(Decoding, NamesTheFirstLineThatIsNotUtf8) {
  expect_refusals(reread, {{"Ort\nKöln\nZ\xfcrich\n", "file:3: this line is not UTF-8"},
                           {"Ort\rZ\xfcrich\rKöln\r", "file:2: this line is not UTF-8"},
                           {std::string(100'000, '\n') + "caf\xe9", "file:100001: "},
                           {"A\0,\0B\0\n\0"s, "--encoding"},
                           {"\ufeffOrt\nZ\xfcrich\n", "file:2: this line is not UTF-8"}});
}

TEST(Decoding, TakesTheOtherEncodingJustForWhatIsNeitherUtf8NorMarked) {
  set_other_encoding("utf-16le");
  EXPECT_EQ(reread("A\0\x16\x04\n\0"s), "AЖ\n");
  set_other_encoding("windows-1252");
  EXPECT_EQ(reread("\xe9\x80"), "é€");
  EXPECT_EQ(reread("é€"), "é€");
  EXPECT_EQ(reread("\xff\xfe\xe9\0"s), "é");
  set_other_encoding("");
}

TEST(LowerCase, FoldsCaseAndComposesAccentsInEveryScript) {
  EXPECT_EQ(lower_case("ДА ŁO\u0301DZ\u0301 Straße ΟΔΟΣ Ｘ"), lower_case("да łódź STRASSE οδος x"));
  EXPECT_EQ(composed("\u1112\u1161\u11ab か\u3099 e\u0323\u0302"), "\ud55c \u304c \u1ec7");
  EXPECT_NE(lower_case("2²"), "22");
}

TEST(Decoding, RefusesWhatIsNotText) {
  expect_refusals(reread, {{"PK\x03\x04...", "save the sheet as CSV"},
                           {"\x1f\x8b...", "unpack"},
                           {"some text\nand\0more"s, "file:2: this line is not UTF-8"},
                           {"éééééééééééé\n\xe9\n", "file:2: this line is not UTF-8"},
                           {"\xff\xfe\0\xd8z\0"s, "save the file as UTF-8"}});
}

TEST(WriteFile, ReplacesTheTargetOfALinkAndKeepsItsMode) {
  namespace fs = std::filesystem;
  std::string name = ::testing::TempDir() + "querist-XXXXXX";
  const fs::path folder = mkdtemp(name.data());
  write_file(folder / "a", "old");
  fs::permissions(folder / "a", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("a", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(read_text(folder / "a"), "new");
  EXPECT_EQ(fs::status(folder / "a").permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(refusal([&] { check_writable(folder / "no/b"); }), HasSubstr("No such file"));
  EXPECT_THAT(refusal([&] { read_text(folder); }), HasSubstr("Is a directory"));
  EXPECT_EQ(fs::remove_all(folder), 3);
}

TEST(Escapes, KeepTextMereText) {
  EXPECT_EQ(printable("é\x1b[2J\xc2\x9b\xff\n"), "é\\x1b[2J\\xc2\\x9b\\xff\\x0a");
  EXPECT_EQ(html_escaped("<a b='c'>\"&\x01"), "&lt;a b=&#39;c&#39;&gt;&quot;&amp;\ufffd");
  EXPECT_EQ(dot_quoted("\"\\N\n&lt;"), R"("\"\\N\n&amp;lt;")");
  EXPECT_EQ(markdown_escaped("- [a](b) <i>|*"), R"(\- \[a\](b) \<i\>\|\*)");
  EXPECT_EQ(json_quoted("\"\\\n\x01é\xff"), "\"\\\"\\\\\\n\\u0001é\ufffd\"");
}

TEST(CsvRow, NeverMakesAFormula) {
  EXPECT_EQ(csv_row({"=1+1", "+a", "-O2", "@x", "-1.5", "-1+2", "a,b", "'=c", "\t=d"}),
            "'=1+1,'+a,'-O2,'@x,-1.5,'-1+2,\"a,b\",''=c,\"'\"\"\\x09=d\"\"\"\n");
}

TEST(DidYouMean, OffersTheNearestNameOrTheChoices) {
  EXPECT_EQ(did_you_mean("baek", {"Gills", "Beak"}), "; did you mean \"Beak\"?");
  EXPECT_EQ(did_you_mean("Wings", {"Short", "A beak"}), "; the choices are Short, \"A beak\"");
}

}  // namespace
}  // namespace querist::testing
