#pragma once

#include <optional>
#include <string>

#include "querist/formats/tables/columns.h"
#include "querist/formats/versions.h"

// A column of numbers as a feature. `numbers` is what plain_numbers() gives for it.
namespace querist::tables {

/// An integer feature if all are whole, and otherwise an ordinal one; 3.10 is 3.1.
Reading reading_of_numbers(const std::string& name, const TextList& numbers);

/// The same, but a value keeps the spelling of its cell, and versions have their own order.
Reading reading_as_typed(const Column& column, const TextList& numbers);

DottedNumbers dotted_numbers_of(const Column& column);

/// Where another reading of the column would give other values or another order: a few words.
std::optional<std::string> doubt_on_numbers(const Column& column, const Reading& reading);

}  // namespace querist::tables
