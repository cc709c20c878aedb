package dev.servelens.internal.render;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;

/** Begins a line for each item of an outermost array, which keeps lines short and diffs small. */
final class LinePerRow extends MinimalPrettyPrinter {
  private static final long serialVersionUID = 1;

  private int openArrays;

  @Override
  public void writeStartArray(JsonGenerator json) throws IOException {
    super.writeStartArray(json);
    openArrays++;
  }

  @Override
  public void beforeArrayValues(JsonGenerator json) throws IOException {
    breakLine(json);
  }

  @Override
  public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
    super.writeArrayValueSeparator(json);
    breakLine(json);
  }

  @Override
  public void writeEndArray(JsonGenerator json, int values) throws IOException {
    breakLine(json);
    openArrays--;
    super.writeEndArray(json, values);
  }

  private void breakLine(JsonGenerator json) throws IOException {
    if (openArrays == 1) {
      json.writeRaw('\n');
    }
  }
}
