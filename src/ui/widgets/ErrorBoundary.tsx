import { Component, type ReactNode } from 'react';
import { defineMessages, useMessages } from '../i18n';
import { Notice } from './Notice';

const messages = defineMessages({
  en: { failed: 'This could not be shown. That is a bug in Rehash, not Redis behaviour; your data is safe.' },
  zh: { failed: '这部分没能显示出来。这是 Rehash 的 bug，不是 Redis 的行为；你的数据没有丢失。' },
});

function Failure({ message }: { message: string }): ReactNode {
  return (
    <Notice role="alert">
      <p>{useMessages(messages).failed}</p>
      <code>{message}</code>
    </Notice>
  );
}

interface Props {
  /** The children get another try whenever this changes. */
  retryOn: unknown;
  children: ReactNode;
}

export class ErrorBoundary extends Component<Props, { message: string | null }> {
  override state = { message: null };

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: String(error) };
  }

  override componentDidUpdate(previous: Props): void {
    if (this.state.message !== null && previous.retryOn !== this.props.retryOn)
      this.setState({ message: null });
  }

  override render(): ReactNode {
    return this.state.message === null ? this.props.children : <Failure message={this.state.message} />;
  }
}
