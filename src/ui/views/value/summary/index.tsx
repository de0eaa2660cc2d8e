import { formatByteSize, formatNumber } from '../../../i18n';
import { code, keyLabel, rich } from '../../kit';
import { Fact, Strip } from '../diagram/Strip';
import type { Encoding } from '../encoding';

export const encoding: Encoding<'summary'> = {
  Picture: ({ picture }) => (
    <Strip>
      {picture.elements.map(({ name, value }, index) => (
        <Fact key={index} name={keyLabel(name, 24)}>
          {value !== undefined && keyLabel(value, 24)}
        </Fact>
      ))}
    </Strip>
  ),
  describe: {
    en: ({ type, encoding: name, length, bytes }, _, key) =>
      rich`${key} is a ${type} of length ${formatNumber(length)}, encoded as ${code(name)} in ${formatByteSize(bytes)}.`,
    zh: ({ type, encoding: name, length, bytes }, _, key) =>
      rich`${key} 的类型是 ${type}，长度 ${formatNumber(length)}，编码为 ${code(name)}，占 ${formatByteSize(bytes)}。`,
  },
};
