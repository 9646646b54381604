#include "table.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace bench {
namespace {

using std::size_t;

void print_table(const std::vector<row>& rows) {
  std::vector<size_t> widths(rows[0].size());
  for (const row& cells : rows) {
    for (size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].size());
  }
  for (const row& cells : rows) {
    for (size_t i = 0; i < cells.size(); ++i)
      std::cout << std::setw(static_cast<int>(widths[i]) + 2) << cells[i];
    std::cout << '\n';
  }
}

bool write_csv(const std::vector<row>& rows, const std::string& path) {
  std::ofstream file(path);
  for (const row& cells : rows) file << csv_line(cells);
  return static_cast<bool>(file.flush());
}

}  // namespace

std::string csv_line(const row& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    const bool is_formula = cell.find_first_of("=+-@\t\r'") == 0;
    const bool needs_quotes = cell.find_first_of(",;\"\r\n") != std::string::npos;
    const char* const quote = needs_quotes ? "\"" : "";
    line.append(quote).append(is_formula ? "'" : "");
    for (const char letter : cell) line.append(letter == '"' ? 2 : 1, letter);
    line.append(quote).append(&cell == &cells.back() ? "\n" : ",");
  }
  return line;
}

std::string rounded(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

int report(const std::vector<row>& rows, const std::string& csv) {
  print_table(rows);
  if (csv.empty() || write_csv(rows, csv)) return 0;
  std::cerr << "cannot write " << csv << '\n';
  return 1;
}

}  // namespace bench
