import logo from '../../assets/icons/app.svg';

export function Logo({ size }: { size: number }) {
  return <img className="logo" src={logo} alt="" width={size} height={size} />;
}

export function Brand() {
  return (
    <div className="brand">
      <Logo size={24} />
      <strong className="label">Phone Harness</strong>
    </div>
  );
}
