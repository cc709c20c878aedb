package dev.servelens.internal.render;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.servelens.internal.doc.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table as strict JSON: one array of flat objects, a row to a line. */
public final class JsonRows {
  private JsonRows() {}

  public static void write(Rows rows, Words words, Writer out) throws IOException {
    if (rows.isEmpty()) {
      out.write("[]\n");
      return;
    }
    List<SerializedString> names =
        rows.columns().stream().map(column -> new SerializedString(column.name())).toList();
    out.write("[\n");
    try (JsonGenerator json =
        new JsonFactory().createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
      json.setRootValueSeparator(new SerializedString(",\n"));
      for (int row = 0; row < rows.size(); row++) {
        json.writeStartObject();
        for (int column = 0; column < names.size(); column++) {
          json.writeFieldName(names.get(column));
          writePlain(PlainCells.plain(rows.value(row, column), words), json);
        }
        json.writeEndObject();
      }
    }
    out.write("\n]\n");
  }

  /** Writes a value of {@link PlainCells#plain}. */
  static void writePlain(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Long whole) {
      json.writeNumber(whole);
    } else if (value instanceof Number number) {
      json.writeNumber(number.doubleValue());
    } else {
      json.writeString(value.toString());
    }
  }
}
