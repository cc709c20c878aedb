package dev.servelens.internal.read.bench.tools;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds which chunks of GenAI-Perf's trace carry text. The answers are streamed past and never
 * held.
 */
final class TextChunks {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final Pattern TEXT =
      Pattern.compile(
          "\"(?:(?:reasoning_)?content|reasoning|text|text_output|generated_text)\"\\s*+:\\s*+\"[^\"]");

  private static final Pattern ERROR =
      Pattern.compile("^event: ?error|\"error\"(?!\\s*+:\\s*+null)");

  /**
   * One request's chunks.
   *
   * @param filled the positions of those with text
   */
  record Answer(BitSet filled, boolean failed) {}

  private TextChunks() {}

  /** The answers in the order of their requests, as far as the file is plain JSON. */
  static List<Answer> of(Source source) {
    List<Answer> answers = new ArrayList<>();
    try (JsonParser parser = FACTORY.createParser(source.openText())) {
      while (parser.nextToken() != null) {
        if (parser.isExpectedStartArrayToken() && "response_outputs".equals(parser.currentName())) {
          answers.add(answer(parser));
        }
      }
      return answers;
    } catch (IOException broken) {
      return answers;
    }
  }

  private static Answer answer(JsonParser parser) throws IOException {
    BitSet filled = new BitSet();
    boolean failed = false;
    for (int i = 0; parser.nextToken() == JsonToken.START_OBJECT; i++) {
      // Triton's own protocol has no "response", and none of its chunks is left out.
      filled.set(i);
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        if (parser.nextToken() == JsonToken.VALUE_STRING
            && "response".equals(parser.currentName())) {
          String chunk = parser.getText();
          filled.set(i, TEXT.matcher(chunk).find());
          failed |= !filled.get(i) && ERROR.matcher(chunk).find();
        }
        parser.skipChildren();
      }
    }
    return new Answer(filled, failed);
  }
}
