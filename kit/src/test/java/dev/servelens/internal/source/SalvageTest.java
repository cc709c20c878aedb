package dev.servelens.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.vocabulary.Message;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SalvageTest {
  @ParameterizedTest
  @ValueSource(ints = {100, 30_000})
  void aFailureEndsAStreamAtItsLastWholeLineWhateverIsAskedFor(int asked) throws IOException {
    byte[] text = ("line 123456\n".repeat(9000) + "line 12").getBytes(UTF_8);
    InputStream broken =
        new SequenceInputStream(
            new ByteArrayInputStream(text),
            new InputStream() {
              @Override
              public int read() throws IOException {
                throw new IOException("cut");
              }
            });
    ByteArrayOutputStream read = new ByteArrayOutputStream();
    List<Message> problems = new ArrayList<>();
    try (InputStream in = new Salvage(broken, 0, problems::add)) {
      byte[] buffer = new byte[asked];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        read.write(buffer, 0, count);
      }
    }
    assertThat(read.toString(UTF_8)).isEqualTo("line 123456\n".repeat(9000));
    assertThat(problems).hasSize(1);
  }
}
