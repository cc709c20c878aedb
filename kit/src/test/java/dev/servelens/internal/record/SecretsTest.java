package dev.servelens.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.vocabulary.Secrets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      vllm serve m --api-key hunter22 --port 80 | vllm serve m --api-key *** --port 80
      --hf-token=abc123 -tp 2 | --hf-token=*** -tp 2
      --admin_api_key "two words" --x | --admin_api_key "***" --x
      export HF_TOKEN=plainvalue | export HF_TOKEN=***
      AWS_SECRET_ACCESS_KEY=a/b+c next | AWS_SECRET_ACCESS_KEY=*** next
      Namespace(api_key=['one', 'two'], tp=2) | Namespace(api_key=[***], tp=2)
      {"password": "p w,d", "n": 1} | {"password": "***", "n": 1}
      {\\"api_key\\": \\"inner\\"} | {\\"api_key\\": \\"***\\"}
      Authorization: Bearer letmein | Authorization: Bearer ***
      sent bearer 0a1b2c3d4e | sent bearer ***
      SLACK_TOKEN=a1b2c3d4e5f6a7b8c9d0e1 | SLACK_TOKEN=***
      http://me:pw@host.example/v1 | http://***@host.example/v1
      redis://:pw@host.example | redis://***@host.example
      https://host.example/f?sig=abc&x=1 | https://host.example/f?sig=***&x=1
      curl -u me:pw host.example | curl -u me:*** host.example
      sshpass -p hunter22 ssh box | sshpass -p *** ssh box
      登录密码：hunter22，然后启动 | 登录密码：***，然后启动
      """)
  void masksWhatIsAssignedOrPassed(String text, String masked) {
    assertThat(Secrets.mask(text)).isEqualTo(masked);
    assertThat(Secrets.mask(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"hf_", "sk-proj-", "ghp_", "github_pat_", "nvapi-", "glpat-", "gsk_", "AIza"})
  void masksKeysByTheirShape(String prefix) {
    assertThat(Secrets.mask("used " + prefix + "x7".repeat(18) + " today"))
        .isEqualTo("used *** today");
  }

  @Test
  void masksWebTokensAndPrivateKeys() {
    String part = "eyJ" + "a".repeat(12);
    assertThat(Secrets.mask("id " + part + "." + part + ".sig")).isEqualTo("id ***");
    String opening = "-----BEGIN RSA " + "PRIVATE KEY-----";
    assertThat(Secrets.mask(opening + "\nAAAA\nBBBB\n-----END")).isEqualTo(opening + "***-----END");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time to first token: 35.2 ms",
        "max_tokens=128, eos_token='</s>'",
        "api_key=None, tp=2",
        "--api-key $KEY --port 1",
        "--api-key --port 1",
        "--tokenizer org/name-7b",
        "the bearer instrument",
        "task-0123456789abcdef0123",
        "http://host.example:8000/v1@x",
        "ms_per_token=0.0123456789012345678901"
      })
  void leavesOrdinaryTextAlone(String text) {
    assertThat(Secrets.mask(text)).isEqualTo(text);
  }

  @Test
  void tellsNamesOfCredentialsFromNamesOfCounts() {
    assertThat(List.of("arg.api_key", "hf-token", "arg.token", "DB_PASSWORD"))
        .allMatch(Secrets::isSecretName);
    assertThat(List.of("max_tokens", "arg.eos_token", "tokenizer", "arg.cache_key"))
        .noneMatch(Secrets::isSecretName);
  }
}
