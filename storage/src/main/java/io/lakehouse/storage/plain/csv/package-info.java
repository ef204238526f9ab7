/** Reads CSV as people and spreadsheets save it, and writes it as RFC 4180 describes. FastCSV cuts the fields. */
@NullMarked
package io.lakehouse.storage.plain.csv;

import org.jspecify.annotations.NullMarked;
