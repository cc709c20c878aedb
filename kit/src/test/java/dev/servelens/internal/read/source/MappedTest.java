package dev.servelens.internal.read.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.core.Message;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappedTest {
  private static final byte[] BYTES = new byte[50_000];

  @TempDir Path folder;

  @BeforeAll
  static void fill() {
    new Random(1).nextBytes(BYTES);
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 4096, 50_000, 1 << 20})
  void anyWindowGivesTheFilesBytes(int window) throws IOException {
    try (InputStream in = Mapped.inWindows(Files.write(folder.resolve("a"), BYTES), window)) {
      assertThat(in.readAllBytes()).isEqualTo(BYTES);
    }
  }

  @Test
  void aFileThatShrinksEndsThere() throws IOException {
    Path file = Files.write(folder.resolve("a"), BYTES);
    try (InputStream in = Mapped.inWindows(file, 1 << 20);
        FileChannel writer = FileChannel.open(file, StandardOpenOption.WRITE)) {
      writer.truncate(1000);
      assertThat(in.readAllBytes()).isEqualTo(Arrays.copyOf(BYTES, 1000));
    }
  }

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
