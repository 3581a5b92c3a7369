package dev.breakwater.dialect.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
  @Test
  void findsTheFirstMatchAtAnyPlaceAmongAnyOtherBytes() {
    byte[] bytes = new byte[21];
    for (int filler = 0; filler < 256; filler++) {
      for (int place = 0; filler != '\n' && filler != '\r' && place < bytes.length; place++) {
        Arrays.fill(bytes, (byte) filler);
        bytes[bytes.length - 1] = '\n';
        bytes[place] = (byte) (place % 2 == 0 ? '\r' : '\n');
        assertThat(ByteSearch.firstOf('\n', '\r', bytes, 0, bytes.length)).isEqualTo(place);
      }
    }
  }

  @Test
  void passesNumbersButNoQuoteOrBracket() {
    byte[] numbers = "-0.123456789,\n +0.5,\t42".getBytes(UTF_8);
    assertThat(ByteSearch.pastNumbers(numbers, 0, numbers.length)).isEqualTo(numbers.length);
    for (byte stop : "\"[]{}".getBytes(UTF_8)) {
      for (int place = 0; place < numbers.length; place++) {
        byte[] bytes = numbers.clone();
        bytes[place] = stop;
        assertThat(ByteSearch.pastNumbers(bytes, 0, bytes.length)).isEqualTo(place);
      }
    }
  }

  @Test
  void seesNothingOutsideItsRange() {
    for (int length = 0; length < 20; length++) {
      byte[] bytes = new byte[length + 9];
      Arrays.fill(bytes, (byte) '"');
      Arrays.fill(bytes, 1, 1 + length, (byte) 'x');
      assertThat(ByteSearch.first('"', bytes, 1, length + 1)).isEqualTo(length + 1);
    }
  }
}
